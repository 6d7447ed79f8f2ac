// npm run dashboard: serves the dashboard on the loopback address, or writes its files.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { typedPath } from './arguments.js';
import { tryBuildCrates } from './build/crates.js';
import { dashboardFiles } from './build/dashboard.js';
import { buildJavaScript } from './build/javascript.js';
import { serve } from './serve.js';

const USAGE = `usage: npm run dashboard [-- OPTION…]

  --port N      listen on this port, and not on any free one
  --out FOLDER  write the static files there, and serve nothing
  --no-rust     leave out the Rust peers, and do not install Rust`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '0' },
      out: { type: 'string' },
      'no-rust': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { port, out, help } = values;
  if (help) return console.log(USAGE);
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535) throw new Error('--port must be 0 to 65535');
  if (out === '') throw new Error('--out must name a folder');

  await buildJavaScript();
  const withRust = !values['no-rust'];
  if (withRust) await tryBuildCrates();
  const files = dashboardFiles(withRust);
  if (out === undefined) {
    const { origin } = await serve(files, Number(port));
    return console.log(`Open ${origin}/\nCtrl-C stops the server.`);
  }
  const folder = typedPath(out);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  console.log(`Wrote ${Object.keys(files).join(', ')} to ${folder}`);
}

await main().catch(({ message }: Error) => {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
});
