// npm run bench:record [-- NAME…]: measures what the docs and the dashboard show, and rewrites them.
import { generatedPages, RECORDED } from '../bench/results/pages.js';
import type { PaperResults } from '../bench/results/tables.js';
import { machine } from '../bench/suite/hosts/machine.js';
import { withProgress } from '../bench/suite/progress.js';
import { resultsText } from '../bench/suite/results.js';
import { typedNames } from './arguments.js';
import { benchCompiler } from './bench/compiler.js';
import { buildPackage } from './build/package.js';
import { writeText } from './shell.js';

const SIZES = [16, 64, 256, 2 ** 10, 2 ** 12, 2 ** 14, 2 ** 16, 2 ** 20, 2 ** 24];

async function recordSuite(runtime: string): Promise<string> {
  const { planOf } = await import('../bench/suite/options.js');
  const { catalogueOf, launch } = await import('./bench/suite.js');
  const catalogue = catalogueOf(runtime);
  const plan = planOf({ sizes: SIZES, rounds: 9, milliseconds: 3 }, catalogue);
  const { tasks = [], peers: ofTasks = [] } = planOf({ tasks: ['all'] }, catalogue);
  const peers = [...(plan.peers ?? []), ...ofTasks];
  const results = await withProgress((watcher) =>
    launch({ ...plan, tasks, peers }, runtime, watcher),
  );
  if (!results.complete) throw new Error('Not recorded, since the run was stopped');
  // A peer that is left out could flatter us. But not every runtime has ChaCha20-Poly1305.
  const skipped = results.skipped.find(({ reason }) => !reason.includes('this runtime has no'));
  if (skipped) throw new Error(`Not recorded, since ${skipped.id} was skipped: ${skipped.reason}`);
  return resultsText(results);
}

async function recordPapers(): Promise<string> {
  const { PAPERS, repeatPaper, SCHEDULE } = await import('../bench/native/papers.js');
  const { ROUNDS } = await import('../bench/native/cycles.js');
  const { aegisRows } = await import('../bench/native/aegis.js');
  const compiler = await benchCompiler();
  const results: PaperResults = {
    cpu: machine.cpu,
    compiler: compiler.version,
    method: { rounds: ROUNDS, seconds: SCHEDULE.seconds },
    papers: [],
    aegis: await aegisRows(compiler),
  };
  for (const paper of PAPERS) {
    results.papers.push({ citation: paper.citation, claims: await repeatPaper(compiler, paper) });
  }
  return `${JSON.stringify(results, null, 2)}\n`;
}

// The papers come first, since they fail at once on a CPU that cannot run them.
const STEPS = {
  papers: recordPapers,
  node: () => recordSuite('node'),
  bun: () => recordSuite('bun'),
  deno: () => recordSuite('deno'),
  chromium: () => recordSuite('chromium'),
  firefox: () => recordSuite('firefox'),
};

const names = Object.keys(STEPS) as (keyof typeof STEPS)[];
const typed = typedNames('bench:record', [...names, 'docs']);
await buildPackage();
for (const name of names.filter((each) => typed.length === 0 || typed.includes(each))) {
  writeText(RECORDED[name], await STEPS[name]());
}
for (const [path, text] of Object.entries(generatedPages())) writeText(path, text);
