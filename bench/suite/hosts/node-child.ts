// Runs one heat. Its arguments are the job, and the URL of the Rust peers.
import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { NODE_ONLY } from '../libraries/node.js';
import { PORTABLE } from '../libraries/portable.js';
import { NODE_TASKS } from '../tasks/node.js';
import { PORTABLE_TASKS } from '../tasks/portable.js';

// An orderly exit removes the tasks' files.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => process.exit());

const [job, crates] = process.argv.slice(2);
const peers = [...NODE_ONLY, ...PORTABLE, ...cratePeers(await loadCrates(crates))];
const tasks = [...PORTABLE_TASKS, ...NODE_TASKS];
await runHeat(JSON.parse(job), peers, (report) => process.send?.(report), tasks);
