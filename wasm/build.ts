// Compiles each family of the library twice, with and without SIMD128, into a TypeScript module.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { embed } from './embed.js';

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
  // No library and no imports: the module needs no glue, and its memory never grows.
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

/** The family that has exports of its own. */
const CIPHER = 'cipher';

export function families(): Set<string> {
  const table = readFileSync(join(root, 'native/lib/table.h'), 'utf8');
  const listed = Array.from(table.matchAll(/\("\w+"\),\s+"(\w+)"}/g), ([, family]) => family);
  return new Set([...listed, CIPHER]);
}

const MODULES = [...families()].flatMap((family) =>
  Object.entries(BUILDS).map(([build, flags]) => ({
    name: `${family}-${build}.wasm`,
    entry: family === CIPHER ? 'wasm/cipher.cc' : 'wasm/entry.cc',
    flags: [`-DBRWHASH_FAMILY="${family}"`, ...FLAGS, ...flags],
  })),
);

export const moduleNames = (): string[] => MODULES.map(({ name }) => name);

/** `compile` runs em++ in the project's root. */
export async function compileModules(
  compile: (args: string[]) => Promise<unknown>,
  folder: string,
): Promise<void> {
  await Promise.all(
    MODULES.map(({ name, entry, flags }) =>
      compile([entry, ...SOURCES, ...flags, '-o', join(folder, name)]),
    ),
  );
}

/** Emscripten exports these for its own JavaScript, which we do without. */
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

/** HKDF's short messages gain nothing from SIMD, so its bundles take the smaller build alone. */
const FOR_HKDF = ['sha256', 'sha512'];

export const GENERATED =
  '// Made by `npm run build:wasm` from native/lib and wasm/. Do not edit.\n';

/** The text of each generated file, by its path, from the modules in the folder. */
export async function generatedFiles(folder: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const family of families()) {
    const [simd128, scalar] = await Promise.all(
      Object.keys(BUILDS).map(async (build) => {
        const output = join(folder, `${family}-${build}.wasm`);
        return `  ${build}: ${JSON.stringify(embed(await withoutGlue(readFileSync(output))))},\n`;
      }),
    );
    const exports = FOR_HKDF.includes(family)
      ? `export const ${family}Scalar = {\n${scalar}  get simd128(): string { return this.scalar; },\n};\n` +
        `export const ${family} = {\n${simd128}  get scalar() { return ${family}Scalar.scalar; },\n};\n`
      : `export const ${family} = {\n${simd128}${scalar}};\n`;
    files.set(`src/generated/${family}.ts`, GENERATED + exports);
  }
  return files;
}
