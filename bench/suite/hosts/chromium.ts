// Runs a plan in a headless Chromium, on the dashboard's own worker.
import { chromium } from 'playwright';
import type { Plan } from '../plan.js';
import type { Results } from '../results.js';
import type { Watcher } from '../run.js';
import { machine } from './machine.js';

/** The page at `origin` must have loaded headless.ts. */
export async function runInChromium(
  { executablePath, origin }: { executablePath: string; origin: string },
  plan: Plan,
  { onProgress }: Watcher,
): Promise<Results> {
  // Use a temporary profile, because a context without one keeps its files in memory.
  const browser = await chromium.launchPersistentContext('', { executablePath });
  try {
    const page = await browser.newPage();
    await page.exposeFunction('onProgress', onProgress);
    await page.goto(origin);
    const results: Results = await page.evaluate(`runPlan(${JSON.stringify(plan)}, onProgress)`);
    return { ...results, machine };
  } finally {
    await browser.close();
  }
}
