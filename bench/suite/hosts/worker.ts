import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { PORTABLE } from '../libraries/portable.js';
import type { Job } from '../plan.js';

addEventListener('message', async ({ data: job }: MessageEvent<Job>) => {
  const crates = await loadCrates(new URL('crates.js', location.href).href);
  await runHeat(job, [...PORTABLE, ...cratePeers(crates)], (report) => postMessage(report));
});
