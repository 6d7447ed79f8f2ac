// Compiles each family of the library into two Wasm modules, with and without SIMD128.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

const list: {
  variables: { flags: string[] };
  targets: { arch: string; sources: string[] }[];
} = JSON.parse(readFileSync(join(root, 'native/sources.json'), 'utf8'));

/** The library's part of a module. */
export const SOURCES = list.targets
  .filter(({ arch }) => arch === 'any' || arch === 'wasm')
  .flatMap(({ sources }) => sources.map((source) => `native/${source}`));

export const FLAGS = [
  ...list.variables.flags,
  ...['-std=c++17', '-Inative', '-fno-exceptions', '-fno-rtti', '-Werror'],
  // The kernels are vectorised and unrolled by hand. The compiler's own attempts only add size.
  ...['-fno-vectorize', '-fno-slp-vectorize', '-fno-unroll-loops'],
  // No C library: the module needs no glue, and its memory never grows.
  ...[
    '--no-entry',
    '-nodefaultlibs',
    '-lcompiler_rt',
    '-sSTANDALONE_WASM',
    '-sINITIAL_HEAP=0',
    '-sSTACK_SIZE=24KB',
    '-Wframe-larger-than=16384',
  ],
];

export const BUILDS = { simd128: ['-msimd128'], scalar: [] };

/** Each family in the library's table, with the file that has its module's exports. */
export function families(): Map<string, string> {
  const table = readFileSync(join(root, 'native/lib/table.h'), 'utf8');
  const rows = table.matchAll(/{describe(_cipher)?<.*\("\w+"\),\s+"(\w+)"}/g);
  return new Map(
    Array.from(rows, ([, isCipher, family]) => [family, `wasm/${isCipher ? 'cipher' : 'hash'}.cc`]),
  );
}

export type Build = keyof typeof BUILDS;

export const modulePath = (folder: string, family: string, build: Build): string =>
  join(folder, `${family}-${build}.wasm`);

/** Compiles one build of every family. `compile` runs em++ in the project's root. */
export async function compileModules(
  compile: (args: string[]) => Promise<unknown>,
  folder: string,
  build: Build,
): Promise<void> {
  await Promise.all(
    Array.from(families(), ([family, entry]) => {
      const flags = [`-DBRWHASH_FAMILY="${family}"`, ...FLAGS, ...BUILDS[build]];
      return compile([entry, ...SOURCES, ...flags, '-o', modulePath(folder, family, build)]);
    }),
  );
}

/** Emscripten exports these for its own JavaScript, which the package does not use. */
const GLUE = [
  '__indirect_function_table',
  '_emscripten_stack_restore',
  'emscripten_stack_get_current',
  '_initialize',
];

export async function withoutGlue(bytes: Buffer): Promise<Buffer> {
  // It is slow to load, and most scripts import this file for its flags alone.
  const { default: binaryen } = await import('binaryen');
  const module = binaryen.readBinary(bytes);
  module.setFeatures(binaryen.Features.All);
  for (const name of GLUE) module.removeExport(name);
  module.runPasses(['remove-unused-module-elements']);
  const result = Buffer.from(module.emitBinary());
  module.dispose();
  return result;
}
