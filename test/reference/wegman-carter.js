// wegmanCarter, straight from its definition in docs/algorithms.md.
import { xchacha20Block } from './chacha20.js';
import { toBytes, toNumber } from './numbers.js';

/** Only the hashes over a prime have a `field`. The others add by XOR. */
export function wegmanCarter(hash, key, nonce, message) {
  const digest = hash(key.subarray(32), message);
  const pad = xchacha20Block(key.subarray(0, 32), nonce).subarray(0, digest.length);
  if (hash.field === undefined) return digest.map((byte, i) => byte ^ pad[i]);
  return toBytes((toNumber(digest) + toNumber(pad)) % hash.field.modulus, digest.length);
}
