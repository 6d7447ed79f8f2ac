// These are standards, so another library defines them. test/unit/node/sha2.test.js adds OpenSSL's word.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';

const HASHES = { 256: sha256, 384: sha384, 512: sha512 };

export const sha = (bits) => (_, message) => HASHES[bits](message);
export const hmacSha = (bits) => (key, message) => hmac(HASHES[bits], key, message);
