// How long a fresh Node takes to load the package.
import { run } from '../../scripts/shell.js';
import { quartiles } from '../quartiles.js';
import { printTable } from '../report.js';

const ROUNDS = 41;

export function timeLoading(): void {
  const forms = ['import.mjs', 'require.cjs'];
  const rounds = Array.from({ length: ROUNDS }, () =>
    forms.map((form) => Number(run(process.execPath, [`bench/work/${form}`]))),
  );
  const printRow = printTable([
    ['Loaded by', 0],
    ['Time (quartiles)', 22],
  ]);
  for (const [i, form] of forms.entries()) {
    const [low, median, high] = quartiles(rounds.map((round) => round[i])).map((n) => n.toFixed(1));
    printRow([form.split('.')[0], `${median} ms (${low}–${high})`]);
  }
  console.log();
}
