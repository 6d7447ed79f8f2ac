// npm run build:wasm
import { writeFileSync } from 'node:fs';
import { builtModules } from './build/wasm.js';
import { announce, outputPath, remove } from './shell.js';

const files = await builtModules();
remove('src/generated');
for (const [path, contents] of files) writeFileSync(outputPath(path), contents);
announce('Wrote src/generated');
