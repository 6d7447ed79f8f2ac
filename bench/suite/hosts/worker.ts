// What a worker of the dashboard runs.
import manifest from '../../../package.json' with { type: 'json' };
import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { PORTABLE_MODULES } from '../libraries/modules.js';
import { packagesIn, usePackages } from '../packages.js';
import type { Job } from '../plan.js';
import { browserCatalogue } from '../tasks/browser.js';

usePackages(packagesIn(PORTABLE_MODULES, manifest.devDependencies));

addEventListener('message', async ({ data: job }: MessageEvent<Job>) => {
  const crates = await loadCrates(new URL('crates.js', location.href).href);
  await runHeat(job, browserCatalogue(cratePeers(crates)), (report) => postMessage(report));
});
