// The judge of `npm run check -- timing`, on made-up timings. Real ones need a quiet machine.
import { expect, test } from 'vitest';
import { randomFrom } from '../../support/random.js';
import { LIMIT, strongestDifference } from './welch.ts';

/** About 200 ns on a clock of 10, with one interruption in fifty. */
function timings(leak) {
  const { below } = randomFrom(1305);
  const classes = Uint8Array.from({ length: 100_000 }, () => below(2));
  const exact = (which) => 180 + below(40) + leak * which + (below(50) === 0 ? below(1e5) : 0);
  return {
    classes,
    times: Float64Array.from(classes, (which) => 10 * Math.floor(exact(which) / 10)),
  };
}

test('classes that are alike pass', () => {
  expect(strongestDifference(timings(0))).toBeLessThan(4.5);
});

test('a leak of 2 ns is found, under interruptions a thousand times as long', () => {
  expect(strongestDifference(timings(2))).toBeGreaterThan(LIMIT);
});
