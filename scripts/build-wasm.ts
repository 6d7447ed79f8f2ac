// npm run build:wasm
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildModules } from '../wasm/build.js';
import { announce, root } from './shell.js';

for (const [path, source] of await buildModules()) {
  writeFileSync(join(root, path), source);
  announce(`Wrote ${path}`);
}
