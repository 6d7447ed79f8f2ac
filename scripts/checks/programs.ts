// Builds the checks' native programs with Zig, which caches its objects. So those that link the
// addon's tables run the very code that ships for this system.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crossBuildProgram, linkAddon } from '../build/cross.js';
import { HOST } from '../build/prebuilds.js';
import { SYSTEMS, type System } from '../build/systems.js';
import { baseFlags, groupFlags, groupsFor, LANGUAGE } from '../build/units.js';
import { announce, root, run, toolsDirectory, Unavailable } from '../shell.js';
import { valgrind } from '../tools/valgrind.js';
import { zig } from '../tools/zig.js';

/** Where the tests find what is built for them. */
export const built = (name: string): string => join(toolsDirectory, 'checks', name);

/** The macros that give the core the limb layouts of each back end. */
export const LAYOUTS: Readonly<Record<string, readonly string[]>> = {
  'native-avx512ifma': ['BRWHASH_AVX2', 'BRWHASH_AVX512', 'BRWHASH_IFMA'],
  'native-avx512': ['BRWHASH_AVX2', 'BRWHASH_AVX512'],
  'native-avx2': ['BRWHASH_AVX2'],
  'native-neon': ['BRWHASH_NEON'],
  'native-portable': [],
  'wasm-simd128': ['LIMBS_WASM', 'LIMBS_SIMD128'],
  'wasm-scalar': ['LIMBS_WASM'],
};

export function host(): System {
  const system = SYSTEMS.find(({ name }) => name === HOST);
  if (system === undefined) throw new Unavailable(`no addon ships for ${HOST}`);
  return system;
}

export async function buildProgram(name: string, flags: readonly string[] = []): Promise<void> {
  await crossBuildProgram(host(), { source: `test/native/${name}.cc`, flags, output: built(name) });
}

export async function buildShippedAddon(): Promise<void> {
  linkAddon(await zig(), host(), built('shipped.node'));
}

export async function buildLimbProofs(): Promise<void> {
  announce('Building the proofs of the limb bounds');
  const folders = ['test/native/limbs/model', 'test/native/limbs', 'native'];
  for (const [backend, macros] of Object.entries(LAYOUTS)) {
    await crossBuildProgram(host(), {
      source: 'test/native/limbs/prove.cc',
      flags: [
        ...['-O2', '-fno-strict-aliasing', '-Wall', '-Wextra', '-Wshadow'],
        ...folders.map((folder) => `-I../${folder}`),
        ...macros.map((macro) => `-D${macro}`),
      ],
      output: built(`limbs-${backend}`),
      alone: true,
    });
  }
}

export async function buildMemcheckAddon(): Promise<void> {
  const { flags } = await valgrind();
  const unit = { source: 'test/native/memcheck_addon.cc', flags: [...flags, '-O2', '-fPIC'] };
  linkAddon(await zig(), host(), built('memcheck.node'), [unit]);
}

/** Links the programs of test/native/programs.json with the library as node-gyp compiled it. */
export function buildLocalPrograms(env: NodeJS.ProcessEnv): void {
  const programs: Record<string, { sources: string[]; like?: string; flags?: string[] }> =
    JSON.parse(readFileSync(join(root, 'test/native/programs.json'), 'utf8')).local;
  const groups = groupsFor(process.arch).map(({ target_name }) => target_name);
  const archives = groups.map((name) => `Release/${name}.a`);
  const [compiler, ...own] = (env.CXX || 'c++').split(' ');
  for (const [name, { sources, like = 'baseline', flags = [] }] of Object.entries(programs)) {
    if (!groups.includes(like)) continue;
    const files = [...sources.map((file) => `../test/native/${file}`), ...archives, ...archives];
    const all = [...LANGUAGE, ...baseFlags(process.arch), ...groupFlags(like), ...flags, '-Werror'];
    run(compiler, [...own, ...all, ...files, '-pthread', '-o', `Release/${name}`], {
      env,
      cwd: join(root, 'build'),
    });
  }
}
