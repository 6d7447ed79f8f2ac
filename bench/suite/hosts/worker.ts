import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { PORTABLE } from '../libraries/portable.js';
import type { Job } from '../plan.js';
import { browserTasks } from '../tasks/browser.js';

addEventListener('message', async ({ data: job }: MessageEvent<Job>) => {
  const crates = await loadCrates(new URL('crates.js', location.href).href);
  const peers = [...PORTABLE, ...cratePeers(crates)];
  await runHeat(job, peers, (report) => postMessage(report), browserTasks(peers));
});
