// Runs the papers and sweeps that the arguments select, and prints their tables.
import { machine } from '../suite/hosts/machine.js';
import { tableText } from '../suite/table.js';
import { aegisRows } from './aegis.js';
import { CLAIMS_HEAD, cyclesText, type Row } from './claims.js';
import { type Compiler, countCycles, saving, type Table } from './cycles.js';
import { opensslRows } from './openssl.js';
import { lengthsText, PAPERS, repeatPaper } from './papers.js';
import { SWEEPS, type Sweep } from './sweeps.js';

const PEERS = ['openssl', 'aegis'];
const TABLES = [...new Set(SWEEPS.flatMap(({ tables }) => tables))];

/** The valid arguments: a paper, a sweep, all of either, a peer, or a table for the sweeps. */
export const WORDS = [
  ...['papers', ...PAPERS.map(({ name }) => name)],
  ...['sweeps', ...SWEEPS.map(({ name }) => name)],
  ...PEERS,
  ...TABLES,
];

const KEY = `A plain figure is in cycles a byte, ± half the distance between the quartiles.
A percentage is time saved, and × is a multiple of the time in the first column.`;

async function sweepText(compiler: Compiler, sweep: Sweep, table: Table): Promise<string> {
  const { names, form, columns } = sweep;
  const rows: Row[] = [[form ?? 'Raw key', 'Size', ...Object.keys(columns)]];
  for (const name of names) {
    const variants = Object.values(columns).map((column) => ({ name, table, form, ...column }));
    for (const lengths of sweep.lengths) {
      const schedule = { seconds: 0.25, isChained: true };
      const [first, ...others] = await countCycles(compiler, variants, lengths, schedule);
      const multiples = others.map((rounds) => `${(1 - saving(rounds, first)).toFixed(2)}×`);
      rows.push([name, lengthsText(lengths), cyclesText(first), ...multiples]);
    }
  }
  return tableText(rows);
}

export async function runNative(compiler: Compiler, words: readonly string[]): Promise<void> {
  const tables = words.filter((word) => TABLES.includes(word));
  const named = words.filter((word) => !TABLES.includes(word));
  const wanted = named.length > 0 ? named : tables.length > 0 ? ['sweeps'] : ['papers', ...PEERS];
  const isWanted = (name: string, group: string): boolean =>
    wanted.includes(name) || wanted.includes(group);

  console.log(`# ${machine.cpu}, ${compiler.version}\n\n${KEY}`);
  for (const paper of PAPERS.filter(({ name }) => isWanted(name, 'papers'))) {
    const rows = await repeatPaper(compiler, paper);
    console.log(`\n## ${paper.citation}\n\n${tableText([CLAIMS_HEAD, ...rows])}`);
  }
  if (wanted.includes('openssl')) {
    const title = `decbrwhash1305 beside the Poly1305 of OpenSSL ${process.versions.openssl}`;
    console.log(`\n## ${title}\n\n${tableText(await opensslRows(compiler))}`);
  }
  if (wanted.includes('aegis')) {
    console.log(`\n## mac beside AEGIS-128X\n\n${tableText(await aegisRows(compiler))}`);
  }
  for (const sweep of SWEEPS.filter(({ name }) => isWanted(name, 'sweeps'))) {
    for (const table of sweep.tables) {
      if (tables.length > 0 && !tables.includes(table)) continue;
      const text = compiler.canRun(table)
        ? await sweepText(compiler, sweep, table)
        : 'This CPU cannot run it.';
      console.log(`\n## ${sweep.name} on ${table}\n\n${text}`);
    }
  }
}
