// Results as Markdown tables, printed a row at a time.
import { cpus } from 'node:os';

export const cpu = cpus().at(0)?.model.trim() ?? 'an unknown CPU';
export const machine = `${cpu}, Node ${process.versions.node}, OpenSSL ${process.versions.openssl}`;

export function sizeText(size: number): string {
  if (size >= 2 ** 20) return `${size / 2 ** 20} MiB`;
  return size >= 2 ** 10 ? `${size / 2 ** 10} KiB` : `${size} B`;
}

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
