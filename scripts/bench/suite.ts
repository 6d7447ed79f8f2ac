// Runs a plan of the suite from a terminal: builds and installs what it needs, and shows progress.
import { runInChromium } from '../../bench/suite/hosts/chromium.js';
import { compileChild } from '../../bench/suite/hosts/compile.js';
import { runInFirefox } from '../../bench/suite/hosts/firefox.js';
import { type Launch, processHost } from '../../bench/suite/hosts/process.js';
import { familyOf, isBrowser } from '../../bench/suite/hosts/runtimes.js';
import { CRATES } from '../../bench/suite/libraries/crates.js';
import type { Plan } from '../../bench/suite/plan.js';
import type { Results } from '../../bench/suite/results.js';
import { runSuite, type Watcher } from '../../bench/suite/run.js';
import { CRATES_MODULE, tryBuildCrates } from '../build/crates.js';
import { bundle, workerFiles } from '../build/dashboard.js';
import { serve } from '../serve.js';
import { announce, inTools, temporaryFolder } from '../shell.js';
import { tool, withPrograms } from '../tools/install.js';
import type { ToolName } from '../tools/table.js';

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

async function runIn(runtime: string, plan: Plan, watcher: Watcher): Promise<Results> {
  const program = runtime === 'node' ? process.execPath : await tool(runtime as ToolName);
  if (!isBrowser(runtime)) {
    const script = compileChild(temporaryFolder(inTools('bench-')));
    const family = familyOf(runtime) as Launch['family'];
    return runSuite(processHost({ family, program, script, crates: CRATES_MODULE }), plan, watcher);
  }
  const { origin, server } = await serve({
    'index.html': '<!doctype html><script src="headless.js"></script>',
    'headless.js': bundle('bench/suite/hosts/headless.ts', 'iife'),
    ...workerFiles(),
  });
  const run = runtime === 'firefox' ? runInFirefox : runInChromium;
  return run({ executablePath: program, origin }, plan, watcher).finally(() => server.close());
}

export async function launch(plan: Plan, runtime: string): Promise<Results> {
  if (plan.peers?.some((name) => name.startsWith(CRATES)) ?? true) await tryBuildCrates();
  for (const name of (['age', 'b3sum'] as const).filter((each) => plan.peers?.includes(each))) {
    // If it cannot be installed, the suite lists it as skipped.
    const program = await tool(name).catch(({ message }: Error) => announce(message));
    if (program) process.env.PATH = withPrograms(program).PATH;
  }
  return runIn(runtime, plan, { onProgress: progress() }).finally(() => {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  });
}
