// The verdicts on the papers' claims, from made-up counts of cycles.
import { expect, test } from 'vitest';
import { costs, saves } from '../../bench/native/claims.ts';

test.each([
  [[0.3, 0.41, 9], 'Holds'],
  [[0.3, 0.43, 9], 'Does not hold'],
])('%j cycles against a claim of 0.4: %s', (rounds, verdict) => {
  expect(costs('A hash', 0.4, rounds).at(-1)).toBe(verdict);
});

test.each([
  [[12, 15], 0.88, '12%', 'Holds'],
  [[12, 15], 0.95, '5%', 'Smaller'],
  [[12, 15], 1.02, '−2%', 'Does not hold'],
  [[], 0.99, '1%', 'Holds'],
  [[], 1, '0%', 'Does not hold'],
])('a claimed saving of %j, at %d of the time', (claimed, share, shown, verdict) => {
  const other = [1, 2, 4];
  const one = other.map((cycles) => share * cycles);
  expect(saves('A hash', claimed, one, other).slice(2)).toEqual([shown, verdict]);
});
