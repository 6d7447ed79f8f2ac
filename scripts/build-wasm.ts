// npm run build:wasm
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtModules } from './build/wasm.js';
import { announce, root } from './shell.js';

for (const [path, source] of await builtModules()) {
  writeFileSync(join(root, path), source);
  announce(`Wrote ${path}`);
}
