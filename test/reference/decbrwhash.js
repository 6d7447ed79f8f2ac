// 4-decBRWHash1305, straight from its definition in docs/algorithms.md.
import { toBytes, toNumber } from './numbers.js';

export const P = 2n ** 130n - 5n;

function power(base, exponent) {
  if (exponent === 0) return 1n;
  const root = power(base, Math.floor(exponent / 2));
  return (root * root * (exponent % 2 ? base : 1n)) % P;
}

/** 2^⌊lg n⌋ */
function highestBit(n) {
  return 2 ** (n.toString(2).length - 1);
}

/** BRW(M(0) … M(count − 1)). Ranges with the same name are equal, and are computed once. */
function brw(tau, M, count, nameOf) {
  const known = new Map();
  const range = (at, n) => {
    if (n === 0) return 0n;
    if (n === 1) return M(at);
    if (n === 2) return M(at) * tau + M(at + 1);
    if (n === 3) return (tau + M(at)) * (tau * tau + M(at + 1)) + M(at + 2);
    const name = nameOf(at, n);
    if (!known.has(name)) {
      const h = highestBit(n);
      const value = range(at, h - 1) * (power(tau, h) + M(at + h - 1)) + range(at + h, n - h);
      known.set(name, value % P);
    }
    return known.get(name);
  };
  return range(0, count);
}

/**
 * Hashes `length` bytes. If that is more than `message` holds, it repeats, and must then be whole
 * rows: a few thousand multiplications give the digest of gigabytes.
 */
export function decbrwhash1305(key, message, length = message.length) {
  if (length === 0) return new Uint8Array(16);
  const tau = toNumber(key);
  const block = (i) => {
    const start = (16 * i) % message.length;
    const size = Math.max(0, Math.min(16, length - 16 * i));
    return toNumber(message.subarray(start, start + size));
  };

  const rows = Math.ceil(length / 64);
  const nameOf = (at, n) => `${at + n === rows ? 'last' : (64 * at) % message.length} ${n}`;
  const d = 2 * highestBit(rows);
  let Q = 0n;
  for (let j = 0; j < 4; j++) {
    Q += brw(tau, (i) => block(4 * i + j), rows, nameOf) * power(tau, (3 - j) * d);
  }
  return toBytes((tau * (tau * Q + 8n * BigInt(length))) % P, 16);
}
