// The script of the page that chromium.ts opens.
import type { Plan } from '../plan.js';
import { runSuite, type Watcher } from '../run.js';
import { browserHost } from './browser.js';

Object.assign(globalThis, {
  runPlan: (plan: Plan, onProgress: Watcher['onProgress']) =>
    runSuite(browserHost, plan, { onProgress }),
});
