// Runs a plan of the suite from a terminal: builds and installs what it needs, and shows progress.
import { nodeHost } from '../../bench/suite/hosts/node.js';
import { CRATES } from '../../bench/suite/libraries/crates.js';
import type { Plan } from '../../bench/suite/plan.js';
import type { Results } from '../../bench/suite/results.js';
import { runSuite, type Watcher } from '../../bench/suite/run.js';
import { CRATES_MODULE, tryBuildCrates } from '../build/crates.js';
import { bundle, workerFiles } from '../build/dashboard.js';
import { serve } from '../serve.js';
import { announce } from '../shell.js';
import { tool, withPrograms } from '../tools/install.js';

const { stderr } = process;

/** A terminal gets one line that changes, and a log a line for each step. */
function progress(): Watcher['onProgress'] {
  let last = '';
  return (share, doing) => {
    const text = `${(100 * share).toFixed(0).padStart(3)}% ${doing}`;
    if (stderr.isTTY) stderr.write(`\r${text}\x1b[K`);
    else if (doing !== last) stderr.write(`${text}\n`);
    last = doing;
  };
}

async function inChromium(plan: Plan, watcher: Watcher): Promise<Results> {
  const { runInChromium } = await import('../../bench/suite/hosts/chromium.js');
  const executablePath = await tool('chromium');
  const { origin, server } = await serve({
    'index.html': '<!doctype html><script src="headless.js"></script>',
    'headless.js': bundle('bench/suite/hosts/headless.ts', 'iife'),
    ...workerFiles(),
  });
  return runInChromium({ executablePath, origin }, plan, watcher).finally(() => server.close());
}

export async function launch(plan: Plan, inBrowser: boolean): Promise<Results> {
  if (plan.peers?.some((name) => name.startsWith(CRATES)) ?? true) await tryBuildCrates();
  if (plan.tasks?.some(({ name }) => /-(many|tree)$/.test(name))) {
    // If it cannot be installed, the suite lists it as skipped.
    const b3sum = await tool('b3sum').catch(({ message }: Error) => announce(message));
    if (b3sum) process.env.PATH = withPrograms(b3sum).PATH;
  }
  const watcher = { onProgress: progress() };
  try {
    return await (inBrowser
      ? inChromium(plan, watcher)
      : runSuite(nodeHost(CRATES_MODULE), plan, watcher));
  } finally {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  }
}
