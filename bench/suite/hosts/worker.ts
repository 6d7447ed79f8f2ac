import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { PORTABLE } from '../libraries/portable.js';
import type { Job } from '../plan.js';
import { BROWSER_TASKS } from '../tasks/browser.js';
import { PORTABLE_TASKS } from '../tasks/portable.js';

addEventListener('message', async ({ data: job }: MessageEvent<Job>) => {
  const crates = await loadCrates(new URL('crates.js', location.href).href);
  const peers = [...PORTABLE, ...cratePeers(crates)];
  const tasks = [...PORTABLE_TASKS, ...BROWSER_TASKS];
  await runHeat(job, peers, (report) => postMessage(report), tasks);
});
