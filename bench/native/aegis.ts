// Compares `mac` with AEGIS-128X, a MAC that uses the CPU's AES instructions.
import { median } from '../suite/quartiles.js';
import { cyclesText, type Row } from './claims.js';
import { type Compiler, countCycles, type Variant } from './cycles.js';
import { lengthsText, SCHEDULE } from './papers.js';

const LENGTHS = [64, 2 ** 10, 2 ** 14, 2 ** 20];

/** Best first. The crate picks its own implementation at run time. */
const TABLES = ['avx512ifma', 'avx2', 'neon', 'portable'];

/** The last cell of the last row is AEGIS's speed relative to ours on the longest message. */
export async function aegisRows(compiler: Compiler): Promise<Row[]> {
  const variants: Variant[] = [
    { name: 'mac', table: TABLES.find(compiler.canRun) as string, form: 'Prepared' },
    { name: 'aegis128x2', table: 'portable', settings: ['WITH_AEGIS'] },
    { name: 'aegis128x4', table: 'portable', settings: ['WITH_AEGIS'] },
  ];
  const rows: Row[] = [['Size', 'mac', 'AEGIS-128X2', 'AEGIS-128X4', 'The faster AEGIS over mac']];
  for (const length of LENGTHS) {
    const all = await countCycles(compiler, variants, length, SCHEDULE);
    const [ours, ...peers] = all;
    const leads = peers.map((peer) => median(ours.map((cycles, i) => cycles / peer[i])));
    rows.push([lengthsText(length), ...all.map(cyclesText), `${Math.max(...leads).toFixed(2)}×`]);
  }
  return rows;
}
