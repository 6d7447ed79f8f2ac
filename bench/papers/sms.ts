// Gueron and Krasnov: SHA-2 with simultaneous message schedules, against one block at a time.
import { type Findings, type Row, saves, tableOf } from './claims.js';
import { build } from './cycles.js';

const NAMES = ['sha256', 'sha512'];
/** With n for each hash. */
const SETS = [
  ['AVX2', 'native-avx2', [], [8, 4]],
  ['SSE4.1', 'native-portable', ['SSE41'], [4, 2]],
] as const;

export async function sms(): Promise<Findings> {
  const [body, claims]: Row[][] = [[], []];
  let head: Row = [];
  for (const [set, backend, settings, lanes] of SETS) {
    const together = await build(NAMES, settings, backend);
    const plain = await build(NAMES, [...settings, 'SMS_BLOCKS=9999', 'SHA_AHEAD=0'], backend);
    for (const [i, name] of NAMES.entries()) {
      const label = `${name}, ${lanes[i]}-SMS on ${set}`;
      const kernels = { [label]: together(name), [`${name}, plain on ${set}`]: plain(name) };
      const { rows, claimed } = tableOf(kernels, [256, 2 ** 10, 2 ** 13, 2 ** 16], 2 ** 13);
      const [one, other] = claimed;
      head = rows[0];
      body.push(...rows.slice(1));
      claims.push(saves(`${label}, over plain, 8 KiB`, [17, 31], one, other));
    }
  }
  const title =
    'Cycles a byte, without the SHA extensions. Plain is our own code for one block at a time, ' +
    "where the paper had its day's OpenSSL.";
  return { tables: [[title, head, ...body]], claims };
}
