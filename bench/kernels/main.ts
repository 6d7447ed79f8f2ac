// Times the core under other values of its parameters. Arguments pick sweeps and back ends by name.

import type { BackendName } from 'brwhash';
import { backends } from 'brwhash/backends';
import { typedNames } from '../../scripts/arguments.js';
import { announce } from '../../scripts/shell.js';
import { measure } from '../measure.js';
import { machine, printTable } from '../report.js';
import { sizeText } from '../suite/words.js';
import { canRun } from '../tables.js';
import { buildVariant, type Run } from './build.js';
import { type Lengths, type Sweep, sweeps } from './sweeps.js';

/** Bytes hashed in one crossing from JavaScript, which makes its cost negligible. */
const BATCH = 2 ** 17;

function timeRow(variants: readonly Run[], subject: number, lengths: Lengths): string[] {
  const [first, last] = typeof lengths === 'number' ? [lengths, lengths] : lengths;
  const calls = Math.ceil(BATCH / (last * (last - first + 1)));
  const runs = variants.map((run) => () => run(subject, first, last, calls));
  if (new Set(runs.map((run) => run())).size !== 1) throw new Error('the variants disagree');

  const timings = measure(runs, { rounds: 31, milliseconds: 4, warmUp: 60 });
  const nanoseconds = timings[0].nanoseconds / calls / (last - first + 1);
  return [
    first === last ? sizeText(first) : `${first}–${last} B`,
    `${nanoseconds.toFixed(0)} ns`,
    ...timings.slice(1).map(({ ratio }) => ratio[1].toFixed(2)),
  ];
}

async function runSweep(sweep: Sweep, backend: BackendName): Promise<void> {
  announce(`Building the variants of ${sweep.name} for ${sweep.table ?? backend}`);
  const variants: Run[] = [];
  for (const settings of Object.values(sweep.variants)) {
    variants.push(
      await buildVariant(backend, sweep.subjects, [...(sweep.common ?? []), ...settings]),
    );
  }
  const columns = Object.keys(sweep.variants).map((label) => [label, 8] as const);
  const printRow = printTable([[sweep.table ?? backend, 15], ['Size', 10], ...columns]);
  for (const [index, subject] of sweep.subjects.entries()) {
    for (const lengths of sweep.lengths) printRow([subject, ...timeRow(variants, index, lengths)]);
  }
  console.log();
}

const wanted = typedNames(
  'bench:kernels',
  [...sweeps, ...backends].map(({ name }) => name),
);

function chosen<T extends { name: string }>(all: readonly T[]): readonly T[] {
  const named = all.filter(({ name }) => wanted.includes(name));
  return named.length > 0 ? named : all;
}

console.log(`${machine}\nThe first variant shows its time, and the others a multiple of it.\n`);
for (const sweep of chosen(sweeps)) {
  if (sweep.table !== undefined && !canRun(sweep.table)) {
    console.log(`Skipped ${sweep.name}: this CPU cannot run it.\n`);
    continue;
  }
  for (const { name } of chosen(backends)) {
    if (sweep.backends?.includes(name) ?? true) await runSweep(sweep, name);
  }
}
