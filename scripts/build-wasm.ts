// npm run build:wasm
import { builtModules } from './build/wasm.js';
import { announce, writeText } from './shell.js';

for (const [path, source] of await builtModules()) {
  writeText(path, source);
  announce(`Wrote ${path}`);
}
