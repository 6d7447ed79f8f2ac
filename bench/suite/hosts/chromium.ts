// Runs a plan in a headless Chromium, on the dashboard's own worker.
import { chromium as launcher } from 'playwright';
import { bundle, workerFiles } from '../../../scripts/build/dashboard.js';
import { serve } from '../../../scripts/serve.js';
import { chromium } from '../../../scripts/tools/chromium.js';
import type { Plan } from '../plan.js';
import type { Results } from '../results.js';
import type { Watcher } from '../run.js';
import { machine } from './node.js';

export async function runInChromium(plan: Plan, { onProgress }: Watcher): Promise<Results> {
  const { origin, server } = await serve({
    'index.html': '<!doctype html><script src="headless.js"></script>',
    'headless.js': bundle('bench/suite/hosts/headless.ts', 'iife'),
    ...workerFiles(),
  });
  const browser = await launcher.launch({ executablePath: await chromium() });
  try {
    const page = await browser.newPage();
    await page.exposeFunction('onProgress', onProgress);
    await page.goto(origin);
    const results: Results = await page.evaluate(`runPlan(${JSON.stringify(plan)}, onProgress)`);
    return { ...results, machine };
  } finally {
    await browser.close();
    server.close();
  }
}
