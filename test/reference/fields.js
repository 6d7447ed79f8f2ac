// What the hashes over the two primes share, straight from docs/algorithms.md.
import { toBytes, toNumber } from './numbers.js';

export const FIELDS = {
  1305: { p: 2n ** 130n - 5n, blockSize: 16, modulus: 2n ** 128n },
  1271: { p: 2n ** 127n - 1n, blockSize: 15, modulus: 2n ** 126n },
};

/** Block i of the first `bitLength` bits, and how many bits it has. A short message repeats. */
export function blockOf({ blockSize }, message, bitLength, i) {
  const bits = Math.max(0, Math.min(8 * blockSize, bitLength - 8 * blockSize * i));
  if (bits === 0) return { block: 0n, bits };
  const start = (blockSize * i) % message.length;
  const block = BigInt.asUintN(bits, toNumber(message.subarray(start, start + blockSize)));
  return { block, bits };
}

/** The hash whose polynomial is given. Its `value` is the digest before it is cut. */
export function hashOver(field, polynomial) {
  const value = (key, message, bitLength = 8 * message.length) =>
    polynomial(toNumber(key) % field.modulus, message, bitLength) % field.p;
  const hash = (...args) => toBytes(value(...args) % field.modulus, 16);
  return Object.assign(hash, { field, value });
}
