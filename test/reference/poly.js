// polyHash and Poly1305, straight from their definitions in docs/algorithms.md.
import { blockOf, FIELDS, hashOver } from './fields.js';
import { toBytes, toNumber } from './numbers.js';

export function polyhash(prime) {
  const field = FIELDS[prime];
  return hashOver(field, (tau, message, bitLength) => {
    let h = 0n;
    for (let i = 0; 8 * field.blockSize * i < bitLength; i++) {
      const { block, bits } = blockOf(field, message, bitLength, i);
      h = ((h + block + (1n << BigInt(bits))) * tau) % field.p;
    }
    return h;
  });
}

function value(key, message) {
  const clamped = toNumber(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  return polyhash(1305).value(toBytes(clamped, 16), message);
}

export const poly1305 = Object.assign(
  (key, message) => toBytes(value(key, message) + toNumber(key.subarray(16)), 16),
  { field: FIELDS[1305], value },
);
