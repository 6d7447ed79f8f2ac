// Compares a paper's claims with our measurements.
import { median, quartiles } from '../suite/quartiles.js';
import { spreadText } from '../suite/words.js';
import { type Rounds, saving } from './cycles.js';

export type Row = readonly string[];

export const CLAIMS_HEAD: Row = ['Claim', 'The paper', 'Here', 'Verdict'];

export function cyclesText(rounds: Rounds): string {
  const [low, middle, high] = quartiles(rounds);
  return `${middle.toPrecision(3)} ${spreadText(middle, { low, high })}`;
}

/** The claim holds if we take at most 5% more cycles. */
export const costs = (what: string, claimed: number, rounds: Rounds): Row => [
  what,
  claimed.toFixed(claimed.toString().length > 4 ? 3 : 2),
  cyclesText(rounds),
  median(rounds) <= 1.05 * claimed ? 'Holds' : 'Does not hold',
];

/** `claimed` is in percent: one figure, a range, or none if the paper names only the winner. */
export function saves(what: string, claimed: readonly number[], one: Rounds, other: Rounds): Row {
  const saved = Math.round(100 * saving(one, other));
  return [
    what,
    claimed.length > 0 ? `${claimed.join('–')}%` : 'Some',
    `${saved}%`.replace('-', '−'),
    saved <= 0 ? 'Does not hold' : saved >= (claimed[0] ?? 0) ? 'Holds' : 'Smaller',
  ];
}
