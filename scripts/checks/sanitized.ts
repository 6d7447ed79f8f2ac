// Builds the addon and two of the native checks with the address and undefined-behaviour
// sanitizers. Zig lacks the first one's library, so this takes the compiler that node-gyp does.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { BUILDS } from '../../wasm/build.js';
import { isFresh, refresh, type Target } from '../build/stamp.js';
import { addonUnits, libraryUnits, type Unit } from '../build/units.js';
import { announce, root, run, toolsDirectory, Unavailable } from '../shell.js';
import { compilerEnvironment } from '../tools/compiler.js';
import { emscripten } from '../tools/emscripten.js';
import { built } from './programs.js';

const PROGRAMS = ['bounds', 'sequences'];
const SANITIZE = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-O1'];
const LANGUAGE = ['-std=gnu++17', '-fno-exceptions', '-fno-rtti'];
const NODE_API = ['-isystem', '../node_modules/node-api-headers/include'];

const [compiler, ...compilerFlags] = (process.env.CXX ?? 'g++').split(' ');

const objectOf = ({ source }: Unit): string => built(`sanitized/${source}.o`);

const targetOf = (name: string, outputs: readonly string[]): Target => ({
  name,
  inputs: ['native', 'test/native', 'binding.gyp', 'scripts/checks/sanitized.ts'],
  outputs: outputs.map((output) => relative(root, built(output))),
});

/** The library that a Node must preload to take the sanitized addon. */
export async function sanitizerLibrary(): Promise<string> {
  if (process.platform !== 'linux') throw new Unavailable('the sanitized build needs Linux');
  const env = await compilerEnvironment();
  const path = run(compiler, [...compilerFlags, '-print-file-name=libasan.so'], { env }).trim();
  if (!existsSync(path)) throw new Unavailable(`${compiler} has no libasan.so`);
  return path;
}

async function compileAll(units: readonly Unit[], env: NodeJS.ProcessEnv): Promise<void> {
  const queue = [...units];
  const work = async (): Promise<void> => {
    for (let unit = queue.shift(); unit; unit = queue.shift()) {
      mkdirSync(dirname(objectOf(unit)), { recursive: true });
      const language = unit.source.endsWith('.S') ? [] : [...LANGUAGE, ...NODE_API, ...SANITIZE];
      const files = ['-c', `../${unit.source}`, '-o', objectOf(unit)];
      const args = [...compilerFlags, ...unit.flags, ...language, '-w', ...files];
      await promisify(execFile)(compiler, args, { cwd: toolsDirectory, env });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

export async function buildSanitized(): Promise<void> {
  const library = await sanitizerLibrary();
  const target = targetOf('sanitized', [
    'sanitized.node',
    ...PROGRAMS.map((n) => `${n}-sanitized`),
  ]);
  if (isFresh(target)) return;

  announce('Building with the sanitizers');
  const env = await compilerEnvironment();
  const addon = addonUnits('linux', process.arch);
  const tables = libraryUnits(process.arch);
  const mains = PROGRAMS.map((name) => ({ ...tables[0], source: `test/native/${name}.cc` }));
  await compileAll([...addon, ...mains], env);

  const link = (units: readonly Unit[], output: string, ...options: string[]): void => {
    const flags = [...compilerFlags, ...SANITIZE, ...options, `-Wl,-rpath,${dirname(library)}`];
    run(compiler, [...flags, ...units.map(objectOf), '-o', built(output)], { env });
  };
  refresh(target, true, () => {
    link(addon, 'sanitized.node', '-shared');
    for (const [i, name] of PROGRAMS.entries()) link([mains[i], ...tables], `${name}-sanitized`);
  });
}

/** The same for the kernels that only Wasm has, as a program for Node. */
export async function buildSanitizedWasm(): Promise<void> {
  const compile = await emscripten();
  const sources = ['test/native/bounds.cc', 'native/lib/cpu.cc', 'native/lib/tables/portable.cc'];
  for (const [build, flags] of Object.entries(BUILDS)) {
    const output = `bounds-wasm-${build}.cjs`;
    refresh(targetOf(`sanitized-wasm-${build}`, [output]), false, () => {
      announce(`Building wasm-${build} with the sanitizers`);
      mkdirSync(join(built(output), '..'), { recursive: true });
      compile([
        ...[...sources, ...LANGUAGE, ...SANITIZE, ...flags, '-Inative', '-fno-strict-aliasing'],
        ...['-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=1MB', '-o', built(output)],
      ]);
    });
  }
}
