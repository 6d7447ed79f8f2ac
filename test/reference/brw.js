// c-decBRWHash, straight from its definition in docs/algorithms.md.
import { blockOf, FIELDS, hashOver } from './fields.js';
import { toNumber } from './numbers.js';

function power(p, base, exponent) {
  if (exponent === 0) return 1n;
  const root = power(p, base, Math.floor(exponent / 2));
  return (root * root * (exponent % 2 ? base : 1n)) % p;
}

/** 2^⌊lg n⌋ */
function highestBit(n) {
  return 2 ** (n.toString(2).length - 1);
}

/** BRW(M(0) … M(count − 1)). Ranges with the same name are equal, and are computed once. */
function brw(p, tau, M, count, nameOf) {
  const known = new Map();
  const powers = new Map();
  const range = (at, n) => {
    if (n === 0) return 0n;
    if (n === 1) return M(at);
    if (n === 2) return M(at) * tau + M(at + 1);
    if (n === 3) return (tau + M(at)) * (tau * tau + M(at + 1)) + M(at + 2);
    const name = nameOf(at, n);
    if (!known.has(name)) {
      const h = highestBit(n);
      if (!powers.has(h)) powers.set(h, power(p, tau, h));
      const value = range(at, h - 1) * (powers.get(h) + M(at + h - 1)) + range(at + h, n - h);
      known.set(name, value % p);
    }
    return known.get(name);
  };
  return range(0, count);
}

/** Each stream's polynomial modulo p. */
function polynomials(field, c, tau, message, bitLength) {
  const rowSize = c * field.blockSize;
  const rows = Math.ceil(bitLength / (8 * rowSize));
  const nameOf = (at, n) => `${at + n === rows ? 'last' : (rowSize * at) % message.length} ${n}`;
  return Array.from({ length: c }, (_, j) => {
    const M = (i) => blockOf(field, message, bitLength, c * i + j).block;
    return brw(field.p, tau, M, rows, nameOf) % field.p;
  });
}

export const streamsOf = (prime, c) => (key, message) =>
  polynomials(FIELDS[prime], c, toNumber(key) % FIELDS[prime].modulus, message, 8 * message.length);

/**
 * If `bitLength` is more than the message holds, it repeats, and must then be whole rows: a few
 * thousand multiplications give the digest of gigabytes.
 */
export function decbrwhash(prime, c) {
  const field = FIELDS[prime];
  return hashOver(field, (tau, message, bitLength) => {
    const d = 2 * highestBit(Math.ceil(bitLength / (8 * c * field.blockSize)));
    const Q = polynomials(field, c, tau, message, bitLength).reduce(
      (sum, Qj, j) => sum + Qj * power(field.p, tau, (c - 1 - j) * d),
      0n,
    );
    return tau * (tau * Q + BigInt(bitLength));
  });
}
