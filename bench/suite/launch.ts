// Runs a plan from a terminal: builds the peers that it needs, and shows progress.
import { tryBuildCrates } from '../../scripts/build/crates.js';
import { nodeHost } from './hosts/node.js';
import { CRATES } from './libraries/crates.js';
import type { Plan } from './plan.js';
import type { Results } from './results.js';
import { runSuite, type Watcher } from './run.js';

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

export async function launch(plan: Plan, inBrowser: boolean): Promise<Results> {
  if (plan.peers?.some((name) => name.startsWith(CRATES)) ?? true) await tryBuildCrates();
  const onProgress = progress();
  try {
    if (inBrowser) {
      return await (await import('./hosts/chromium.js')).runInChromium(plan, { onProgress });
    }
    return await runSuite(nodeHost, plan, { onProgress });
  } finally {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  }
}
