import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  compileModules,
  families,
  GENERATED,
  generatedFiles,
  moduleNames,
  withoutGlue,
} from '../../wasm/build.js';
import { asFactory, forJavaScript, WASM2JS_FLAGS } from '../../wasm/to-js.js';
import { announce, root, runAsync, toolsDirectory } from '../shell.js';
import { emscripten } from '../tools/commands.js';
import { refreshAsync } from './stamp.js';

/** The text of each file of src/generated, by its path. It compiles only after a change. */
export async function builtModules(): Promise<Map<string, string>> {
  const folder = join(toolsDirectory, 'wasm');
  const own = ['wasm/build.ts', 'wasm/cipher.cc', 'wasm/entry.cc', 'wasm/exports.h'];
  const inputs = ['native', ...own, 'package-lock.json', 'scripts/tools'];
  const outputs = moduleNames().map((name) => join(folder, name));
  await refreshAsync({ name: 'wasm', inputs, outputs }, async () => {
    const compile = await emscripten();
    announce('Building the Wasm modules');
    mkdirSync(folder, { recursive: true });
    await compileModules(compile, folder);
  });
  const files = await generatedFiles(folder);
  await Promise.all(
    [...families()].map(async (family) => {
      files.set(`src/generated/js/${family}.js`, GENERATED + (await translated(folder, family)));
    }),
  );
  return files;
}

/** A family's scalar module as JavaScript. That takes seconds, so it too waits for a change. */
async function translated(folder: string, family: string): Promise<string> {
  const bytes = await withoutGlue(readFileSync(join(folder, `${family}-scalar.wasm`)));
  const [lowered, output] = ['-lowered.wasm', '.js'].map((end) => join(folder, family + end));
  const target = {
    name: `js-${family}`,
    inputs: ['wasm/to-js.ts', 'wasm/halves.wat', 'package-lock.json'],
    settings: bytes.toString('hex'),
    outputs: [output],
  };
  await refreshAsync(target, async () => {
    writeFileSync(lowered, await forJavaScript(bytes));
    const wasm2js = join(root, 'node_modules/binaryen/bin/wasm2js');
    await runAsync(process.execPath, [wasm2js, lowered, ...WASM2JS_FLAGS, '--output', output], {
      env: process.env,
    });
    writeFileSync(output, asFactory(readFileSync(output, 'utf8')));
  });
  return readFileSync(output, 'utf8');
}
