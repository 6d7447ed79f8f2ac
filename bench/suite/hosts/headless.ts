// The script of the page that chromium.ts and firefox.ts open.
import type { Plan } from '../plan.js';
import { runSuite, type Watcher } from '../run.js';
import { browserHost } from './browser.js';
import type { Dumped } from './firefox.js';

declare function dump(text: string): void;

const runPlan = (plan: Plan, onProgress: Watcher['onProgress']) =>
  runSuite(browserHost, plan, { onProgress });

Object.assign(globalThis, { runPlan });

// Firefox gets its plan in the address.
if (location.hash) {
  const print = (each: Dumped): void => dump(`\nbench: ${JSON.stringify(each)}\n`);
  const plan: Plan = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  runPlan(plan, (...progress) => print({ progress })).then(
    (results) => print({ results }),
    ({ message }: Error) => print({ error: message }),
  );
}
