// What a paper says, beside what was measured.

import { median, quartiles } from '../quartiles.js';
import { sizeText, spreadText } from '../suite/words.js';
import { countCycles, type Kernel, PATIENCE, type Rounds, saving } from './cycles.js';

export type Row = readonly string[];

export interface Findings {
  /** Each has a title, and then its rows with the head first. */
  readonly tables: readonly (readonly [title: string, ...rows: Row[]])[];
  /** Under `CLAIMS_HEAD`. */
  readonly claims: readonly Row[];
}

export const CLAIMS_HEAD: Row = ['Claim', 'The paper', 'Here', 'Verdict'];

export const VERDICTS = `A claim of cycles holds if ours are at most 5% more. A saving holds if it reaches the paper's least,
and is "smaller" if it is only above zero.`;

export function cyclesText(rounds: Rounds): string {
  const [low, middle, high] = quartiles(rounds);
  return `${middle.toPrecision(3)} ${spreadText(middle, { low, high })}`;
}

const percent = (share: number): string => `${Math.round(100 * share)}%`.replace('-', '−');

export const savingText = (one: Rounds, other: Rounds): string => percent(saving(one, other));

export const costs = (what: string, claimed: number, rounds: Rounds): Row => [
  `${what}, cycles a byte`,
  claimed.toFixed(claimed.toString().length > 4 ? 3 : 2),
  cyclesText(rounds),
  median(rounds) <= 1.05 * claimed ? 'Holds' : 'Does not hold',
];

/** `claimed` is in percent: one figure, a range, or none if the paper names only the winner. */
export function saves(what: string, claimed: readonly number[], one: Rounds, other: Rounds): Row {
  const saved = Math.round(100 * saving(one, other));
  return [
    `${what}, time saved`,
    claimed.length > 0 ? `${claimed.join('–')}%` : 'Some',
    savingText(one, other),
    saved <= 0 ? 'Does not hold' : saved >= (claimed[0] ?? 0) ? 'Holds' : 'Smaller',
  ];
}

/** A row for each kernel and a column for each size. `claimed` has the counts at one of them. */
export function tableOf(
  kernels: Readonly<Record<string, Kernel>>,
  sizes: readonly number[],
  claimedSize: number,
): { rows: Row[]; claimed: Rounds[] } {
  const columns = sizes.map((size) =>
    countCycles(
      Object.values(kernels),
      size,
      size === claimedSize ? PATIENCE.claim : PATIENCE.table,
    ),
  );
  const rows = Object.keys(kernels).map((name, i) => [
    name,
    ...columns.map((column) => cyclesText(column[i])),
  ]);
  return {
    rows: [['Kernel', ...sizes.map(sizeText)], ...rows],
    claimed: columns[sizes.indexOf(claimedSize)],
  };
}
