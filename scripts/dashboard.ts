// npm run dashboard: serves the dashboard on the loopback address, or writes its files.
import { join } from 'node:path';
import { RECORDED } from '../bench/results/pages.js';
import { exitWith, fail, readArguments, typedPath } from './arguments.js';
import { tryBuildCrates } from './build/crates.js';
import { dashboardFiles } from './build/dashboard.js';
import { buildJavaScript } from './build/javascript.js';
import { serve } from './serve.js';
import { writeText } from './shell.js';

const USAGE = `usage: npm run dashboard [-- OPTION…]

  --port N      listen on this port, and not on any free one
  --out FOLDER  write the static files there, and serve nothing
  --no-rust     leave out the Rust peers, and do not install Rust`;

const { values } = readArguments(USAGE, {
  options: { port: { type: 'string' }, out: { type: 'string' }, 'no-rust': { type: 'boolean' } },
});
const { port = '0', out, 'no-rust': noRust } = values;
if (!/^\d+$/.test(port) || Number(port) > 65535) exitWith(`--port must be 0 to 65535\n${USAGE}`);
if (out === '') exitWith(`--out must name a folder\n${USAGE}`);

await buildJavaScript();
if (!noRust) await tryBuildCrates();
const { papers: _, ...runs } = RECORDED;
const files = dashboardFiles(!noRust, runs);

async function write(folder: string): Promise<void> {
  for (const [name, text] of Object.entries(files)) writeText(join(folder, name), text);
  console.log(`Wrote ${Object.keys(files).join(', ')} to ${folder}`);
}

if (out) await write(typedPath(out)).catch(fail);
else {
  const { origin } = await serve(files, Number(port)).catch(fail);
  console.log(`Open ${origin}/\nCtrl-C stops the server.`);
}
