// The results that each line is checked against.
import { ghash } from '@noble/ciphers/_polyval.js';
import { gcm } from '@noble/ciphers/aes.js';
import { chacha20, chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { blake3 } from '@noble/hashes/blake3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Algorithm, algorithms, poly1305, type sha256 } from 'brwhash';
import type { AlgorithmInfo, Reference } from './peer.js';

/** No tag leaves the suite, so reusing one nonce is harmless. */
export const NONCE = new Uint8Array(12);

/** The tag of AES-GCM, with the message as associated data. */
export const gcmTag: Reference = (key, message) =>
  gcm(key, NONCE, message).encrypt(new Uint8Array(0));

type Foreign = AlgorithmInfo & { readonly reference: Reference };

/** The functions that `algorithms` lacks. */
export const FOREIGN: Readonly<Record<string, Foreign>> = {
  blake3: {
    kind: 'mac',
    keyLength: 32,
    outputLength: 32,
    reference: (key, message) => blake3(message, { key }),
  },
  gmac: { kind: 'mac', needsNonce: true, keyLength: 16, outputLength: 16, reference: gcmTag },
  unkeyedBlake3: {
    kind: 'hash',
    keyLength: 0,
    outputLength: 32,
    reference: (_, message) => blake3(message),
  },
  // The ciphers are not in the registry. The results describe a cipher by its tag, which is a MAC.
  chacha20poly1305: {
    kind: 'mac',
    needsNonce: true,
    keyLength: 32,
    outputLength: 16,
    reference: (key, message) => chacha20poly1305(key, NONCE).encrypt(message),
  },
  aes256gcm: {
    kind: 'mac',
    needsNonce: true,
    keyLength: 32,
    outputLength: 16,
    reference: (key, message) => gcm(key, NONCE).encrypt(message),
  },
  ghash: {
    kind: 'universal',
    keyLength: 16,
    outputLength: 16,
    reference: (key, message) => ghash(message, key),
  },
};

const CIPHER: AlgorithmInfo = { kind: 'mac', needsNonce: true, keyLength: 32, outputLength: 16 };
const DECODER: AlgorithmInfo = { kind: 'hash', keyLength: 0, outputLength: 0 };

/** The functions of tasks that check their own results. */
export const WITHOUT_DIGEST: Readonly<Record<string, AlgorithmInfo>> = {
  xchacha20poly1305: CIPHER,
  xsalsa20poly1305: CIPHER,
  base64: DECODER,
  hex: DECODER,
};

/** For one of our algorithms, that is its plainest call: a raw key, and bytes in and out. */
export function referenceOf(name: string): Reference {
  if (name in FOREIGN) return FOREIGN[name].reference;
  const hash = algorithms[name as keyof typeof algorithms] as Algorithm;
  if (hash.keyLength === 0) return (_, message) => (hash as unknown as typeof sha256)(message);
  const inParts = 'next' in hash.create(hash.generateKey());
  return (key, message) => hash(key, (inParts ? [message] : message) as Uint8Array);
}

/** Encodes bytes with no help from the package. */
export function plainText(bytes: Uint8Array, encoding: 'hex' | 'base64' | 'base64url'): string {
  if (encoding === 'hex') return bytesToHex(bytes);
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (encoding === 'base64') return text;
  return text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The tag of ChaCha20-Poly1305 (RFC 8439, section 2.8) with the message as associated data. */
export const chachaPolyTag: Reference = (key, message) => {
  const lengths = new DataView(new ArrayBuffer(16));
  lengths.setBigUint64(0, BigInt(message.length), true);
  return poly1305
    .create(chacha20(key, NONCE, new Uint8Array(32)))
    .update(message)
    .update(new Uint8Array(-message.length & 15))
    .update(lengths)
    .digest();
};
