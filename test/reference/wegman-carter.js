// wegmanCarter, straight from its definition in docs/algorithms.md.
import { xchacha20Block } from './chacha20.js';
import { toBytes, toNumber } from './numbers.js';

export function wegmanCarter(hash, key, nonce, message) {
  const digest = hash(key.subarray(32), message);
  const pad = xchacha20Block(key.subarray(0, 32), nonce).subarray(0, digest.length);
  return toBytes((toNumber(digest) + toNumber(pad)) % hash.field.modulus, digest.length);
}
