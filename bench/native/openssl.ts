// Compares decbrwhash1305 with the Poly1305 in Node's OpenSSL, on the same instruction set.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median } from '../suite/quartiles.js';
import { cyclesText, type Row } from './claims.js';
import { buildId, CLOCK, type Compiler, macrosOf, type Rounds } from './cycles.js';
import type { Job } from './openssl-child.js';
import { lengthsText, SCHEDULE } from './papers.js';

const LENGTH = 2 ** 19;
const CHILD = fileURLToPath(new URL('openssl-child.ts', import.meta.url));

/** `mask` is OPENSSL_ia32cap. Its second part clears bits of CPUID leaf 7's EBX. */
const PAIRS = [
  // AVX-512's F, DQ, IFMA, BW and VL.
  { table: 'avx2', theirs: 'AVX2', mask: '~0x0:~0xc0230000' },
  { table: 'avx512ifma', theirs: 'Its best', mask: undefined },
];

export async function opensslRows(compiler: Compiler): Promise<Row[]> {
  const rows: Row[] = [
    ['Our table', "OpenSSL's code", 'Size', 'Ours', 'OpenSSL', "OpenSSL's time"],
  ];
  for (const { table, theirs, mask } of PAIRS) {
    const labels = [table, theirs, lengthsText(LENGTH)];
    if (!compiler.canRun(table)) {
      rows.push([...labels, '', '', 'This CPU cannot run it.']);
      continue;
    }
    const variants: Job['variants'] = [
      { table, name: 'decbrwhash1305' },
      { table: 'portable', name: 'opensslPoly1305', settings: ['WITH_OPENSSL'] },
    ];
    const job: Job = { variants, length: LENGTH, schedule: SCHEDULE, paths: {} };
    const builds = variants.map((variant) => [variant.table, macrosOf(variant)] as const);
    for (const [on, macros] of [CLOCK, ...builds]) {
      job.paths[buildId(on, macros)] = await compiler.compile(on, macros);
    }

    // OpenSSL reads the mask only when a process starts.
    const output = execFileSync(
      process.execPath,
      [...process.execArgv, CHILD, JSON.stringify(job)],
      {
        env: { ...process.env, OPENSSL_ia32cap: mask },
        encoding: 'utf8',
      },
    );
    const [ours, peer]: Rounds[] = JSON.parse(output);
    const multiple = median(peer.map((cycles, i) => cycles / ours[i]));
    rows.push([...labels, cyclesText(ours), cyclesText(peer), `${multiple.toFixed(2)}×`]);
  }
  return rows;
}
