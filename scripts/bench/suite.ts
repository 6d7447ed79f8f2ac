// Runs a plan of the suite in a clone, and builds or installs what it needs.
import { runInChromium } from '../../bench/suite/hosts/chromium.js';
import { runInFirefox } from '../../bench/suite/hosts/firefox.js';
import { type Launch, processHost } from '../../bench/suite/hosts/process.js';
import { familyOf, isBrowser } from '../../bench/suite/hosts/runtimes.js';
import { CRATES, cratePeers } from '../../bench/suite/libraries/crates.js';
import type { Catalogue, Plan } from '../../bench/suite/plan.js';
import type { Results } from '../../bench/suite/results.js';
import { runSuite, type Watcher } from '../../bench/suite/run.js';
import { browserCatalogue } from '../../bench/suite/tasks/browser.js';
import { nodeCatalogue } from '../../bench/suite/tasks/node.js';
import { CRATES_MODULE, tryBuildCrates } from '../build/crates.js';
import { bundle, workerFiles } from '../build/dashboard.js';
import { serve } from '../serve.js';
import { announce } from '../shell.js';
import { tool, withPrograms } from '../tools/install.js';
import type { ToolName } from '../tools/table.js';

export function catalogueOf(runtime: string): Catalogue {
  // A plan needs only their names.
  const crates = cratePeers(new Error());
  return isBrowser(runtime)
    ? browserCatalogue(crates)
    : nodeCatalogue(crates, familyOf(runtime) === 'node');
}

async function runIn(runtime: string, plan: Plan, watcher: Watcher): Promise<Results> {
  const program = runtime === 'node' ? process.execPath : await tool(runtime as ToolName);
  if (!isBrowser(runtime)) {
    const family = familyOf(runtime) as Launch['family'];
    return runSuite(processHost({ family, program, crates: CRATES_MODULE }), plan, watcher);
  }
  const { origin, server } = await serve({
    'index.html': '<!doctype html><script src="headless.js"></script>',
    'headless.js': bundle('bench/suite/hosts/headless.ts', 'iife'),
    ...workerFiles(),
  });
  const run = runtime === 'firefox' ? runInFirefox : runInChromium;
  return run({ executablePath: program, origin }, plan, watcher).finally(() => server.close());
}

export async function launch(plan: Plan, runtime: string, watcher: Watcher): Promise<Results> {
  if (plan.peers?.some((name) => name.startsWith(CRATES)) ?? true) await tryBuildCrates();
  for (const name of (['age', 'b3sum'] as const).filter((each) => plan.peers?.includes(each))) {
    // If it cannot be installed, the suite lists it as skipped.
    const program = await tool(name).catch(({ message }: Error) => announce(message));
    if (program) process.env.PATH = withPrograms(program).PATH;
  }
  return runIn(runtime, plan, watcher);
}
