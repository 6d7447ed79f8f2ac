import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Build, compileModules, families, modulePath, withoutGlue } from '../../wasm/build.js';
import { generatedFiles, wasmFileOf } from '../../wasm/generate.js';
import { asFactory, forJavaScript, WASM2JS_FLAGS } from '../../wasm/to-js.js';
import { announce, root, runAsync, toolsDirectory } from '../shell.js';
import { emscripten } from '../tools/commands.js';
import { refreshAsync } from './stamp.js';

const folder = join(toolsDirectory, 'wasm');

/** One build's modules, by their families. It compiles only after a change. */
async function compiled(build: Build): Promise<Map<string, Buffer>> {
  const inputs = ['native', 'wasm', 'package-lock.json', 'scripts/tools'];
  const names = [...families().keys()];
  const outputs = names.map((family) => modulePath(folder, family, build));
  await refreshAsync({ name: `wasm-${build}`, inputs, outputs }, async () => {
    const compile = await emscripten();
    announce(`Building the Wasm modules: ${build}`);
    mkdirSync(folder, { recursive: true });
    await compileModules(compile, folder, build);
  });
  const modules = await Promise.all(outputs.map((path) => withoutGlue(readFileSync(path))));
  return new Map(names.map((family, i) => [family, modules[i]]));
}

/** The .wasm files of src/generated, by their paths. They hold the SIMD128 build. */
export async function builtWasmFiles(): Promise<Map<string, Buffer>> {
  const modules = [...(await compiled('simd128'))];
  return new Map(modules.map(([family, bytes]) => [wasmFileOf(family), bytes]));
}

/** The contents of each file of src/generated, by its path. */
export async function builtModules(): Promise<Map<string, Buffer>> {
  const [simd, scalars] = [await compiled('simd128'), await compiled('scalar')];
  const files = Array.from(scalars, async ([family, scalar]) => {
    const simd128 = simd.get(family) as Buffer;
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
