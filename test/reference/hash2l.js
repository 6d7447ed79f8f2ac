// Hash2L and vecHash2L, straight from their definitions in docs/algorithms.md.
import { toBytes, toWords } from './numbers.js';

const LOW_TERMS = { 128: 0x87n, 256: 0x425n };

/** The product of two polynomials over GF(2), taking four coefficients of b at a time. */
function carryless(a, b) {
  const multiples = [0n, a];
  for (let i = 2; i < 16; i++) multiples[i] = i % 2 ? multiples[i - 1] ^ a : multiples[i / 2] << 1n;
  let product = 0n;
  for (const digit of b.toString(16)) product = (product << 4n) ^ multiples[parseInt(digit, 16)];
  return product;
}

const productIn = (n) => (a, b) => {
  let x = carryless(a, b);
  for (let high = x >> BigInt(n); high > 0n; high = x >> BigInt(n)) {
    x = BigInt.asUintN(n, x) ^ carryless(high, LOW_TERMS[n]);
  }
  return x;
};

function underKey(n, key, times) {
  const size = n / 8;
  const blocksOf = (bytes) => {
    const padded = new Uint8Array(size * Math.ceil(bytes.length / size));
    padded.set(bytes);
    const words = toWords(padded);
    return Array.from({ length: padded.length / size }, (_, i) =>
      words.subarray((i * n) / 64, ((i + 1) * n) / 64).reduceRight((x, word) => (x << 64n) | word),
    );
  };

  const [tau] = blocksOf(key);
  const power = { 1: tau };
  for (let h = 2; h <= 32; h *= 2) power[h] = times(power[h / 2], power[h / 2]);

  const brw = (M) => {
    if (M.length <= 1) return M[0] ?? 0n;
    if (M.length === 2) return times(M[0], tau) ^ M[1];
    if (M.length === 3) return times(tau ^ M[0], power[2] ^ M[1]) ^ M[2];
    const h = 2 ** Math.floor(Math.log2(M.length));
    return times(brw(M.slice(0, h - 1)), power[h] ^ M[h - 1]) ^ brw(M.slice(h));
  };

  const absorb = (start, message) => {
    const blocks = blocksOf(message);
    let h = start;
    for (let i = 0; i < blocks.length; i += 31)
      h = times(power[32], h) ^ brw(blocks.slice(i, i + 31));
    return h;
  };

  return { absorb, byTau: (x) => times(tau, x) };
}

/** A test of a state's count of bytes gives another. */
const ownLength = (bytes) => bytes.length;

export function hash2l(n, times = productIn(n)) {
  return (key, message, lengthOf = ownLength) => {
    const { absorb, byTau } = underKey(n, key, times);
    return toBytes(byTau(byTau(absorb(0n, message)) ^ (8n * BigInt(lengthOf(message)))), n / 8);
  };
}

export function vechash2l(n, times = productIn(n)) {
  return (key, parts, lengthOf = ownLength) => {
    const { absorb, byTau } = underKey(n, key, times);
    if (parts.length === 0) return toBytes(byTau(2n ** BigInt(n) - 1n), n / 8);
    const h = parts.reduce(
      (before, part) => byTau(absorb(before, part)) ^ (8n * BigInt(lengthOf(part))),
      0n,
    );
    return toBytes(byTau(h ^ (BigInt(parts.length) << BigInt(n - 8))), n / 8);
  };
}
