// npm run bench:record [-- NAME…]: measures what the docs and the dashboard show, and rewrites them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filled, generatedPages, PERFORMANCE, RECORDED } from '../bench/docs/pages.js';
import { resultsText } from '../bench/suite/results.js';
import { tableText } from '../bench/table.js';
import { typedNames } from './arguments.js';
import { buildPackage } from './build/package.js';
import { root } from './shell.js';

const write = (path: string, text: string): void => writeFileSync(join(root, path), text);

async function recordSuite(runtime: keyof typeof RECORDED): Promise<void> {
  const browser = runtime === 'chromium';
  const { planOf } = await import('../bench/suite/options.js');
  const { launch } = await import('../bench/suite/launch.js');
  const size = ['16,64,256,1K,4K,16K,64K,1M,16M'];
  const results = await launch(planOf({ browser, size, rounds: '15', time: '8' }), browser);
  const [skipped] = results.skipped;
  if (skipped) throw new Error(`Not recorded, since ${skipped.id} was skipped: ${skipped.reason}`);
  write(RECORDED[runtime], resultsText(results));
}

async function recordPapers(): Promise<void> {
  const { demandAvx2, PAPERS } = await import('../bench/papers/list.js');
  const { CLAIMS_HEAD } = await import('../bench/papers/claims.js');
  const { machine } = await import('../bench/report.js');
  demandAvx2();
  const parts = [`On ${machine}:`];
  for (const { authors, title, repeat } of Object.values(PAPERS)) {
    parts.push(`${authors}: _${title}_`, tableText([CLAIMS_HEAD, ...(await repeat()).claims]));
  }
  write(PERFORMANCE, filled(PERFORMANCE, { papers: parts.join('\n\n') }));
}

const STEPS: Readonly<Record<string, () => unknown>> = {
  node: () => recordSuite('node'),
  chromium: () => recordSuite('chromium'),
  papers: recordPapers,
  docs: () => {},
};

const known = Object.keys(STEPS);
const wanted = typedNames('bench:record', known);
buildPackage();
for (const name of wanted.length > 0 ? wanted : known) await STEPS[name]();
for (const [path, text] of Object.entries(generatedPages())) write(path, text);
