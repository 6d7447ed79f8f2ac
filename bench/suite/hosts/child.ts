// What a process of Node, Bun or Deno runs. Its arguments are a job, and the URL of the Rust peers.
// It prints each report as a line of JSON. With no arguments, it describes the runtime.
import { backend } from 'brwhash';
import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { NODE_ONLY } from '../libraries/node.js';
import { PORTABLE } from '../libraries/portable.js';
import { nodeTasks } from '../tasks/node.js';

// An orderly exit removes the tasks' files.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
process.stdout.on('error', () => process.exit());

const print = (value: object): void => void process.stdout.write(`${JSON.stringify(value)}\n`);

const [job, crates] = process.argv.slice(2);
if (job === undefined) {
  const name = ['Bun', 'Deno'].find((each) => each in globalThis) ?? 'Node';
  const version = process.versions[name.toLowerCase()];
  print({ runtime: { name, version }, backend: backend().name });
} else {
  const peers = [...NODE_ONLY, ...PORTABLE, ...cratePeers(await loadCrates(crates))];
  await runHeat(JSON.parse(job), peers, print, nodeTasks(peers));
}
