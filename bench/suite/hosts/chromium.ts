// Runs a plan in a headless Chromium, on the dashboard's own worker.
import type { Plan } from '../plan.js';
import type { Results } from '../results.js';
import type { Watcher } from '../run.js';
import { machine } from './machine.js';

export interface Browser {
  readonly executablePath: string;
  /** The page there must load headless.ts. */
  readonly origin: string;
}

export async function runInChromium(
  { executablePath, origin }: Browser,
  plan: Plan,
  { onProgress }: Watcher,
): Promise<Results> {
  const { chromium } = await import('playwright');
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
