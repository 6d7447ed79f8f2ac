// Compiles bench/native/entry.cc with the sources and flags of one of the library's tables.
import { dirname, join } from 'node:path';
import type { Compiler, Table } from '../../bench/native/cycles.js';
import { BUILDS, FLAGS } from '../../wasm/build.js';
import { buildAegis } from '../build/crates.js';
import { baseFlags, groupsFor, LANGUAGE } from '../build/units.js';
import { announce, inRoot, inTools, readText, run, temporaryFolder } from '../shell.js';
import { compilerEnvironment, emscripten } from '../tools/commands.js';
import { tool } from '../tools/install.js';

const ENTRY = inRoot('bench/native/entry.cc');

const sourceOf = (table: Table): string => `lib/tables/${table}.cc`;
const groupOf = (table: Table) =>
  groupsFor(process.arch).find(({ sources }) => sources.includes(sourceOf(table)));
const assemblyOf = (table: Table): string[] =>
  (groupOf(table)?.sources ?? []).filter((source) => source.endsWith('.S'));

function nativeArguments(table: Table): string[] {
  // A table's file names its instruction sets by macros that have no value.
  const text = readText(`native/${sourceOf(table)}`);
  const sets = Array.from(text.matchAll(/^#define (BRWHASH_\w+)$/gm), ([, name]) => name);
  return [
    ...[...LANGUAGE, ...baseFlags(process.arch), ...(groupOf(table)?.cflags ?? [])],
    ...sets.map((name) => `-D${name}=`),
    // Node's own settings add the first.
    ...['-fno-omit-frame-pointer', '-shared'],
    ...(process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : []),
    // OpenSSL's headers lie there too.
    `-isystem${join(dirname(process.execPath), '../include/node')}`,
    ...assemblyOf(sets.includes('BRWHASH_AVX2') ? 'avx2' : table),
  ];
}

export async function benchCompiler(): Promise<Compiler> {
  const options = { cwd: inRoot('native'), env: await compilerEnvironment() };
  const program = await tool('compiler');
  const cxx = (args: readonly string[]): string => run(program, args, options);
  /** The macros, such as `__AVX2__`, by which the compiler announces instruction sets. */
  const announced = (flags: readonly string[]): string[] =>
    cxx([...flags, '-dM', '-E', '-xc', '/dev/null']).match(/__[A-Z\d_]+__(?= 1$)/gm) ?? [];

  const folder = temporaryFolder(inTools('bench-'));
  let count = 0;

  return {
    version: cxx(['--version']).split('\n')[0],
    canRun(table) {
      const flags = table.startsWith('wasm') ? [] : groupOf(table)?.cflags;
      if (!flags?.length) return flags !== undefined;
      const present = announced(['-march=native']);
      return announced(flags).every((macro) => present.includes(macro));
    },
    async compile(table, macros) {
      announce(`Building for ${table}: ${macros.join(' ')}`);
      const isWasm = table.startsWith('wasm');
      const output = join(folder, `${count++}.${isWasm ? 'wasm' : 'node'}`);
      const args = [ENTRY, ...macros.map((macro) => `-D${macro}`), '-o', output];
      if (isWasm) {
        const flags = BUILDS[table === 'wasm-simd128' ? 'simd128' : 'scalar'];
        await (await emscripten())([...args, ...FLAGS, ...flags]);
      } else {
        const libraries = macros.includes('BRWHASH_WITH_AEGIS') ? [await buildAegis()] : [];
        cxx([...args, ...nativeArguments(table), ...libraries]);
      }
      return output;
    },
  };
}
