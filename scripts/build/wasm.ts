import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileModules, families, moduleNames, withoutGlue } from '../../wasm/build.js';
import { generatedFiles } from '../../wasm/generate.js';
import { asFactory, forJavaScript, WASM2JS_FLAGS } from '../../wasm/to-js.js';
import { announce, root, runAsync, toolsDirectory } from '../shell.js';
import { emscripten } from '../tools/commands.js';
import { refreshAsync } from './stamp.js';

const folder = join(toolsDirectory, 'wasm');

/** The contents of each file of src/generated, by its path. It compiles only after a change. */
export async function builtModules(): Promise<Map<string, Buffer>> {
  const inputs = ['native', 'wasm', 'package-lock.json', 'scripts/tools'];
  const outputs = moduleNames().map((name) => join(folder, name));
  await refreshAsync({ name: 'wasm', inputs, outputs }, async () => {
    const compile = await emscripten();
    announce('Building the Wasm modules');
    mkdirSync(folder, { recursive: true });
    await compileModules(compile, folder);
  });
  const files = Array.from(families().keys(), async (family) => {
    const read = (build: string) => withoutGlue(readFileSync(`${folder}/${family}-${build}.wasm`));
    const [simd128, scalar] = [await read('simd128'), await read('scalar')];
    return generatedFiles(family, { simd128, scalar, javaScript: await translate(family, scalar) });
  });
  return new Map((await Promise.all(files)).flat());
}

/** A scalar module as JavaScript. That takes seconds, so it too runs only after a change. */
async function translate(family: string, bytes: Buffer): Promise<string> {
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
    const args = [wasm2js, lowered, ...WASM2JS_FLAGS, '--output', output];
    await runAsync(process.execPath, args, { env: process.env });
    writeFileSync(output, asFactory(readFileSync(output, 'utf8')));
  });
  return readFileSync(output, 'utf8');
}
