// Prints each comparison as a row of a Markdown table. `npm run bench` starts this file once for
// each study, so that no study shapes how V8 compiles another. All but `widest` hold OpenSSL to AVX2.
import { randomBytes } from 'node:crypto';
import { measure } from '../measure.js';
import { machine, printComparisons } from '../report.js';
import type { Comparison } from './comparison.js';

const SCHEDULE = { rounds: 41, milliseconds: 25, warmUp: 300 };

const [study] = process.argv.slice(2);
const { comparisons }: { comparisons: Comparison[] } = await import(`./${study}.js`);

const printRow = printComparisons(`${study}: ${machine}`);
for (const { ours, peer, ...rest } of comparisons) {
  const [runOurs, runPeer] = [ours.run, peer.run];
  const message = randomBytes(rest.size);
  printRow(
    { ours: ours.label, peer: peer.label, ...rest },
    runOurs && runPeer && measure([() => runOurs(message), () => runPeer(message)], SCHEDULE),
  );
}
