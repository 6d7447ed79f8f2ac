// npm run build:wasm
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtModules } from './build/wasm.js';
import { announce, root } from './shell.js';

const files = await builtModules();
rmSync(join(root, 'src/generated'), { recursive: true, force: true });
for (const [path, contents] of files) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), contents);
}
announce('Wrote src/generated');
