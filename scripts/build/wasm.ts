import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { compileModules, generatedFiles, moduleNames } from '../../wasm/build.js';
import { announce, toolsDirectory } from '../shell.js';
import { emscripten } from '../tools/commands.js';
import { refreshAsync } from './stamp.js';

/** The text of each file of src/generated, by its path. It compiles only after a change. */
export async function builtModules(): Promise<Map<string, string>> {
  const folder = join(toolsDirectory, 'wasm');
  const inputs = ['native', 'wasm', 'package-lock.json', 'scripts/tools'];
  const outputs = moduleNames().map((name) => join(folder, name));
  await refreshAsync({ name: 'wasm', inputs, outputs }, async () => {
    const compile = await emscripten();
    announce('Building the Wasm modules');
    mkdirSync(folder, { recursive: true });
    await compileModules(compile, folder);
  });
  return generatedFiles(folder);
}
