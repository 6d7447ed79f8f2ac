// The avalanche test of Alakuijala, Cox and Wassenberg, on every keyed hash and MAC.
import { algorithms, siphash24 } from 'brwhash';
import { expect, test } from 'vitest';
import { overBytes } from '../../support/shapes.js';
import { FULL, SLOW } from '../support.js';
import { worstBias } from './bias.ts';
import { dentedSiphash, fnv1a } from './weak.ts';

const sound = Object.values(algorithms).filter(({ kind }) => kind === 'prf' || kind === 'mac');

const LIMIT = 0.01;
const SIZES = FULL ? Array.from({ length: 29 }, (_, i) => 4 + i) : [4];

// The limit is then over 8 standard deviations. The full form has time for 6.4 of them, which
// chance passes in under one run in 1,000.
const DRAWS = 5500;
const FULL_DRAWS = 3200;

test.each(sound.map((each) => [each.name, each]))('%s mixes well', SLOW, (name, algorithm) => {
  for (const size of SIZES) {
    const hash = overBytes(algorithm).withKey(algorithm.generateKey());
    const bias = worstBias(hash, size, FULL ? FULL_DRAWS : DRAWS);
    expect(bias, `the worst bias of ${name} at ${size} B`).toBeLessThan(LIMIT);
  }
});

test('weak functions fail, by their known bias', () => {
  expect(worstBias(fnv1a, 4, 10)).toBe(1);
  const bias = worstBias(dentedSiphash(), 4, DRAWS);
  expect(bias).toBeGreaterThan(1 / 64);
  expect(bias).toBeLessThan(1 / 64 + LIMIT);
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
