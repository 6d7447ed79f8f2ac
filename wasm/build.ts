// Compiles each family of the core twice, with and without SIMD128, into a TypeScript module.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, root, toolsDirectory } from '../scripts/shell.js';
import { emscripten } from '../scripts/tools/emscripten.js';
import { embed } from './embed.js';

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

function families(): Set<string> {
  const table = readFileSync(join(root, 'native/lib/table.h'), 'utf8');
  return new Set(Array.from(table.matchAll(/\("\w+",\s+"(\w+)"\)/g), ([, family]) => family));
}

/** The text of each generated file, by its path. */
export async function buildModules(): Promise<Map<string, string>> {
  const compile = await emscripten();
  announce('Building the Wasm modules');
  const directory = join(toolsDirectory, 'wasm');
  mkdirSync(directory, { recursive: true });

  const files = new Map<string, string>();
  for (const family of families()) {
    const members = Object.entries(BUILDS).map(([build, flags]) => {
      const output = join(directory, `${family}-${build}.wasm`);
      compile([
        'wasm/entry.cc',
        ...SOURCES,
        `-DBRWHASH_FAMILY="${family}"`,
        ...FLAGS,
        ...flags,
        '-o',
        output,
      ]);
      return `  ${build}: ${JSON.stringify(embed(readFileSync(output)))},\n`;
    });
    files.set(
      `src/generated/${family}.ts`,
      '// Made by `npm run build:wasm` from native/lib and wasm/entry.cc. Do not edit.\n' +
        `export const ${family} = {\n${members.join('')}};\n`,
    );
  }
  return files;
}
