// Builds the programs of test/native into .tools/checks. Each function gives the path of its result.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILDS, SOURCES } from '../../wasm/build.js';
import { linkAddon, linkProgram } from '../build/cross.js';
import { refreshAsync } from '../build/stamp.js';
import { SYSTEMS, type System } from '../build/systems.js';
import {
  addonUnits,
  baseFlags,
  compileAll,
  groupFlags,
  groupsFor,
  LANGUAGE,
  libraryUnits,
  NODE_API,
  type Unit,
} from '../build/units.js';
import { announce, HOST, root, toolsDirectory, Unavailable } from '../shell.js';
import { cxx, emscripten, memcheckFlags } from '../tools/commands.js';

const programs: {
  /** `like` names the group in native/sources.json whose flags it takes. */
  local: Record<string, { sources: string[]; like?: string; flags?: string[] }>;
  /** The macros that give the library the limb layouts of each back end. */
  limbs: Record<string, string[]>;
} = JSON.parse(readFileSync(join(root, 'test/native/programs.json'), 'utf8'));

const INPUTS = [
  'native',
  'test/native',
  'binding.gyp',
  'package-lock.json',
  'wasm/build.ts',
  'scripts/build',
  'scripts/checks/programs.ts',
  'scripts/tools',
];
const SANITIZE = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-O1'];

/** Tells one compiler, and one set of the user's flags, from another. */
export const compilerIdentity = async (): Promise<string> =>
  JSON.stringify([
    await (await cxx())(['--version']),
    ...['CC', 'CXX', 'CFLAGS', 'CXXFLAGS', 'CPPFLAGS', 'LDFLAGS'].map((name) => process.env[name]),
  ]);

async function built(name: string, make: (output: string) => Promise<unknown>): Promise<string> {
  const output = join(toolsDirectory, 'checks', name);
  mkdirSync(dirname(output), { recursive: true });
  const settings = await compilerIdentity();
  await refreshAsync(
    { name: `checks/${name}`, inputs: INPUTS, settings, outputs: [output] },
    () => {
      announce(`Building ${name}`);
      return make(output);
    },
  );
  return output;
}

/** The same for a folder of several files, which are made side by side. */
const builtEach = <T>(
  name: string,
  items: Record<string, T>,
  make: (output: string, item: T) => Promise<unknown>,
): Promise<string> =>
  built(name, (folder) => {
    mkdirSync(folder, { recursive: true });
    return Promise.all(Object.entries(items).map(([file, item]) => make(join(folder, file), item)));
  });

/** Linked with the library as node-gyp has compiled it, so the addon must be built first. */
export async function localProgram(name: string): Promise<string> {
  const { sources, like = 'baseline', flags = [] } = programs.local[name];
  const groups = groupsFor(process.arch).map(({ target_name }) => target_name);
  if (!groups.includes(like)) throw new Unavailable(`${process.arch} has no ${like}`);
  const all = [...baseFlags(process.arch), ...groupFlags(like), ...flags, '-Werror'];
  const units = sources.map((file) => ({ source: `test/native/${file}`, flags: all }));
  const archives = groups.map((group) => `../build/Release/${group}.a`);
  return built(name, async (output) => {
    const compile = await cxx();
    const objects = await compileAll(units, name, compile, LANGUAGE);
    // Twice, since the archives refer to each other.
    await compile([...objects, ...archives, ...archives, '-pthread', '-o', output]);
  });
}

function systemNamed(name = HOST): System {
  const system = SYSTEMS.find((each) => each.name === name);
  if (system === undefined) throw new Unavailable(`no addon ships for ${name}`);
  return system;
}

/** Built by Zig, so it runs the very code that ships for this system. */
export const shippedProgram = (name: string, flags: readonly string[] = []): Promise<string> =>
  built(name, (output) => linkProgram(systemNamed(), `test/native/${name}.cc`, output, flags));

export const armPrograms = (): Promise<string> =>
  builtEach(
    'arm64',
    { tables: 'tables.cc', bounds: 'bounds.cc', sequences: 'sequences.cc' },
    (output, file) => linkProgram(systemNamed('linux-arm64'), `test/native/${file}`, output),
  );

export const shippedAddon = (): Promise<string> =>
  built('shipped.node', (output) => linkAddon(systemNamed(), output));

export const memcheckAddon = (): Promise<string> =>
  built('memcheck.node', async (output) => {
    const flags = [...(await memcheckFlags()), ...NODE_API, '-O2', '-fPIC'];
    await linkAddon(systemNamed(), output, [{ source: 'test/native/memcheck_addon.cc', flags }]);
  });

export const limbProofs = (): Promise<string> =>
  builtEach('limbs', programs.limbs, (output, macros) => {
    const flags = [
      ...['-O2', '-fno-strict-aliasing', '-Wall', '-Wextra', '-Wshadow'],
      ...['test/native/limbs/model', 'test/native/limbs', 'native'].map(
        (folder) => `-I../${folder}`,
      ),
      ...macros.map((macro) => `-D${macro}`),
    ];
    return linkProgram(systemNamed(), 'test/native/limbs/prove.cc', output, flags, true);
  });

/** The library that a Node must preload to take the sanitized addon. */
export async function sanitizerLibrary(): Promise<string> {
  if (process.platform !== 'linux') throw new Unavailable('the sanitized build needs Linux');
  const path = (await (await cxx())(['-print-file-name=libasan.so'])).trim();
  if (!existsSync(path)) throw new Unavailable('the compiler has no libasan.so');
  return path;
}

/** The addon and two programs. Zig lacks the address sanitizer's library, so it is not used. */
export async function sanitized(): Promise<string> {
  const rpath = `-Wl,-rpath,${dirname(await sanitizerLibrary())}`;
  return built('sanitized', async (folder) => {
    const compile = await cxx();
    const objectsOf = (units: readonly Unit[]): Promise<string[]> =>
      compileAll(units, 'sanitized', compile, [...LANGUAGE, ...SANITIZE, '-w']);
    const program = (name: string): Unit[] => [
      { source: `test/native/${name}.cc`, flags: baseFlags(process.arch) },
    ];
    const library = objectsOf(libraryUnits(process.arch));
    const link = async (name: string, units: Unit[], ...options: string[]): Promise<string> => {
      const objects = (await Promise.all([objectsOf(units), library])).flat();
      return compile([
        ...SANITIZE,
        ...options,
        rpath,
        ...objects,
        '-pthread',
        '-o',
        join(folder, name),
      ]);
    };
    mkdirSync(folder, { recursive: true });
    const own = addonUnits('linux', process.arch).slice(0, -libraryUnits(process.arch).length);
    await Promise.all([
      link('addon.node', own, '-shared'),
      link('bounds', program('bounds')),
      link('sequences', program('sequences')),
    ]);
  });
}

/** The same for the kernels that only Wasm has, as programs for Node. */
export async function sanitizedWasm(): Promise<string> {
  const compile = await emscripten();
  const sources = ['test/native/bounds.cc', ...SOURCES];
  return builtEach('sanitized-wasm', BUILDS, (output, flags) =>
    compile([
      ...[...sources, ...LANGUAGE, ...SANITIZE, ...flags, '-Inative', '-fno-strict-aliasing'],
      ...['-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=1MB', '-o', `${output}.cjs`],
    ]),
  );
}
