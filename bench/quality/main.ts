// Runs the avalanche test on every `prf` and `mac`, or on those that the arguments name.

import { type Algorithm, algorithms, backend, type Kind } from 'brwhash';
import { typedNames } from '../../scripts/arguments.js';
import { printTable } from '../report.js';
import { PAIRS_PER_DRAW, type Subject, worstBias } from './avalanche.js';
import { dentedSiphash, fnv1a } from './weak.js';

const LIMIT = 0.01;

/** The limit is then 6.4 standard deviations, which chance passes in under one run in 1,000. */
const DRAWS = 3200;

const SIZES = Array.from({ length: 29 }, (_, i) => 4 + i);

const candidates = Object.values<{ kind: Kind }>(algorithms).filter(
  (algorithm): algorithm is Algorithm => algorithm.kind === 'prf' || algorithm.kind === 'mac',
);
const names = candidates.map(({ name }) => name);
const typed = typedNames('bench:quality', names);
const wanted = typed.length > 0 ? typed : names;

console.log(
  `${DRAWS * PAIRS_PER_DRAW} flips of each input bit, on ${backend().name}. ` +
    `The worst bias must be under ${100 * LIMIT}%.\n`,
);
const printRow = printTable([
  ['Function', 26],
  ['Sizes', 7],
  ['Worst bias', 10],
  ['At', 4],
  ['Result', 20],
]);

function judge(label: string, make: () => Subject, sizes: readonly number[], sound: boolean): void {
  const biases = sizes.map((size) => worstBias(make(), size, DRAWS));
  const worst = Math.max(...biases);
  const passes = worst < LIMIT;
  if (passes !== sound) process.exitCode = 1;
  printRow([
    label,
    `${sizes[0]}–${sizes.at(-1)} B`,
    `${(100 * worst).toFixed(2)}%`,
    `${sizes[biases.indexOf(worst)]} B`,
    sound ? (passes ? 'passes' : 'FAILS') : passes ? 'WRONGLY PASSES' : 'fails, as it must',
  ]);
}

judge('weak: FNV-1a', () => fnv1a, SIZES.slice(0, 2), false);
judge('weak: a dented siphash24', dentedSiphash, SIZES.slice(0, 2), false);
for (const algorithm of candidates.filter(({ name }) => wanted.includes(name))) {
  judge(algorithm.name, () => algorithm.withKey(algorithm.generateKey()), SIZES, true);
}
