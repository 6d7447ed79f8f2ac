// Random input for property tests.
import fc from 'fast-check';
import { pattern } from './bytes.js';

export const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 1305, numRuns });

/** Random bytes, all ones, all zeros, or a mixture of 0x00 and 0xff, which makes long carries. */
export function bytesOf(lengths) {
  const styles = fc.constantFrom('lcg', 'lcg', 'lcg', 'ones', 'zeros', 'extremes');
  return fc
    .tuple(lengths, styles, fc.nat())
    .map(([length, style, seed]) =>
      style === 'extremes'
        ? pattern('lcg', length, seed).map((byte) => (byte < 32 ? 0 : 0xff))
        : pattern(style, length, seed),
    );
}

/** The `mac`s refuse a key of zeros, and `wegmanCarter` a hash key of zeros. */
export const keysFor = ({ keyLength, name }) =>
  bytesOf(fc.constant(keyLength)).filter(
    (key) =>
      !/^(mac|wegman)/.test(name) ||
      key.subarray(name.startsWith('mac') ? 0 : 32, -1).some(Boolean),
  );
export const messages = bytesOf(fc.oneof(fc.nat(600), fc.nat(5000), fc.nat(70_000)));
