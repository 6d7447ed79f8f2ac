// Results as Markdown tables, printed a row at a time.
import { cpu } from './cpu.js';
import type { Timing } from './measure.js';
import { sizeText } from './suite/words.js';

export const machine = `${cpu}, Node ${process.versions.node}, OpenSSL ${process.versions.openssl}`;

/** Prints the head of a table. Returns a function that prints a row. */
export function printTable(
  columns: readonly (readonly [title: string, width: number])[],
): (cells: readonly string[]) => void {
  const widths = columns.map(([title, width]) => Math.max(title.length, width));
  const printRow = (cells: readonly string[]): void =>
    console.log(`| ${widths.map((width, i) => (cells[i] ?? '').padEnd(width)).join(' | ')} |`);
  printRow(columns.map(([title]) => title));
  printRow(widths.map((width) => '-'.repeat(width)));
  return printRow;
}

interface Row {
  readonly ours: string;
  readonly peer: string;
  readonly size: number;
  /** Messages in a call. */
  readonly count?: number;
  readonly target: number | undefined;
}

function speedText(size: number, nanoseconds: number): string {
  return size <= 1024 ? `${nanoseconds.toFixed(0)} ns` : `${(size / nanoseconds).toFixed(2)} GB/s`;
}

/** The same for comparisons, each with our timing and the peer's, or none if it cannot run. */
export function printComparisons(title: string): (row: Row, timings?: readonly Timing[]) => void {
  console.log(`${title}\n`);
  const printRow = printTable([
    ['Ours', 42],
    ['Peer', 30],
    ['Size', 7],
    ['Our speed', 10],
    ["Peer's speed", 12],
    ['Lead (quartiles)', 20],
    ['Target', 12],
  ]);
  return ({ ours, peer, size, count = 1, target }, timings) => {
    const names = [ours, peer, sizeText(size)];
    if (timings === undefined) return printRow([...names, '', '', 'cannot run here']);
    const [low, lead, high] = timings[1].ratio;
    printRow([
      ...names,
      ...timings.map(({ nanoseconds }) => speedText(size, nanoseconds / count)),
      `${lead.toFixed(2)}× (${low.toFixed(2)}–${high.toFixed(2)})`,
      target === undefined ? '' : `${+target.toFixed(2)}× ${lead >= target ? 'met' : 'missed'}`,
    ]);
  };
}
