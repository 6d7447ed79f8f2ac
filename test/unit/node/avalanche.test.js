// The measure behind `npm run bench:quality`, at sizes that take a moment.
import { algorithms, siphash24 } from 'brwhash';
import { expect, test } from 'vitest';
import { worstBias } from '../../../bench/quality/avalanche.ts';
import { dentedSiphash, fnv1a } from '../../../bench/quality/weak.ts';

const sound = Object.values(algorithms).filter(({ kind }) => kind === 'prf' || kind === 'mac');

// 1% is then over 8 standard deviations.
const DRAWS = 5500;

test.each(sound.map((algorithm) => [algorithm.name, algorithm]))('%s passes', (_, algorithm) => {
  expect(worstBias(algorithm.withKey(algorithm.generateKey()), 4, DRAWS)).toBeLessThan(0.01);
});

test('weak functions fail, by their known bias', () => {
  expect(worstBias(fnv1a, 4, 10)).toBe(1);
  const bias = worstBias(dentedSiphash(), 4, DRAWS);
  expect(bias).toBeGreaterThan(1 / 64);
  expect(bias).toBeLessThan(1 / 64 + 0.01);
});

test('a fault is found at any input bit and any output bit', () => {
  const hash = siphash24.withKey(siphash24.generateKey());
  const bitOf = (bytes, bit) => (bytes[bit >> 3] >> (bit & 7)) & 1;
  for (let outputBit = 0; outputBit < 64; outputBit++) {
    const inputBit = outputBit % 32;
    // This one output bit ignores this one input bit.
    const batch = (messages, output) => {
      for (const [i, message] of messages.entries()) {
        const blind = Uint8Array.from(message);
        blind[inputBit >> 3] &= ~(1 << (inputBit & 7));
        const digest = hash(message);
        const change = bitOf(digest, outputBit) ^ bitOf(hash(blind), outputBit);
        digest[outputBit >> 3] ^= change << (outputBit & 7);
        output.set(digest, 8 * i);
      }
    };
    expect(worstBias({ outputLength: 8, batch }, 4, 1)).toBe(1);
  }
});
