// Builds the programs of test/native into .tools/checks. Each function returns its result's path.

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import programs from '../../test/native/programs.json' with { type: 'json' };
import { BUILDS, type Build, SOURCES } from '../../wasm/build.js';
import { link, linkAddon } from '../build/cross.js';
import { GYP_OUTPUT, runGyp } from '../build/package.js';
import { hostAddon, place } from '../build/prebuilds.js';
import { isFresh, refreshAsync } from '../build/stamp.js';
import { SYSTEMS, type System } from '../build/systems.js';
import * as units from '../build/units.js';
import { announce, HOST, inTools, outputPath, Unavailable } from '../shell.js';
import { compilerEnvironment, cxx, emscripten, memcheckFlags } from '../tools/commands.js';

const { baseFlags, compileAll, libraryUnits } = units;

/** `like` names the group in native/sources.json whose flags it takes. */
type Local = { sources: string[]; like?: string; flags?: string[] };
type LocalName = keyof typeof programs.local;
type Makers = Record<LocalName, () => Promise<string>>;

const LOCAL = Object.keys(programs.local) as LocalName[];

const SANITIZE = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-O1'];

const unit = (file: string, flags: string[]) => ({ source: `test/native/${file}`, flags });

/** Tells one compiler, and one set of the user's flags, from another. */
async function compilerIdentity(): Promise<string> {
  const names = ['CC', 'CXX', 'CFLAGS', 'CXXFLAGS', 'CPPFLAGS', 'LDFLAGS'];
  return JSON.stringify([await cxx(['--version']), names.map((name) => process.env[name])]);
}

let addon: Promise<void> | undefined;

/** node-gyp's addon, with warnings as errors. A planted fault must not be caught by a warning. */
export async function checkedAddon(): Promise<string> {
  Object.assign(process.env, await compilerEnvironment());
  const settings = await compilerIdentity();
  const target = { ...hostAddon, name: 'checked-addon', settings, outputs: [GYP_OUTPUT] };
  const build = () => refreshAsync(hostAddon, () => runGyp(!process.env.CHECK_PLANTED), true);
  addon ??= refreshAsync(target, build, !isFresh(hostAddon));
  await addon;
  place(hostAddon, HOST);
  return GYP_OUTPUT;
}

async function built(name: string, make: (output: string) => Promise<unknown>): Promise<string> {
  const output = outputPath(inTools('checks', name));
  const scripts = ['scripts/build', 'scripts/checks/programs.ts', 'scripts/tools/table.ts'];
  const inputs = [...hostAddon.inputs, 'test/native', 'wasm/build.ts', ...scripts];
  const settings = await compilerIdentity();
  await refreshAsync({ name: `checks/${name}`, inputs, settings, outputs: [output] }, () => {
    announce(`Building ${name}`);
    return make(output);
  });
  return output;
}

/** The same for a folder with a program for each name. */
const builtEach = (
  folder: string,
  names: string[],
  make: (path: string, name: string) => unknown,
) => built(folder, (path) => Promise.all(names.map((n) => make(outputPath(`${path}/${n}`), n))));

/** A program that is linked with the library as node-gyp has compiled it. */
const local = (name: LocalName) => async (): Promise<string> => {
  const { sources, like = 'baseline', flags = [] }: Local = programs.local[name];
  const groups = units.groupsFor(process.arch);
  const group = groups.find(({ target_name }) => target_name === like);
  if (!group) throw new Unavailable(`${process.arch} has no ${like}`);
  const all = [...baseFlags(process.arch), ...group.cflags, ...flags, '-Werror'];
  const own = sources.map((file) => unit(file, all));
  const archives = groups.map(({ target_name }) => `../build/Release/${target_name}.a`);
  await checkedAddon();
  return built(name, async (output) => {
    const objects = await compileAll(own, name, cxx);
    // Twice, since the archives refer to each other.
    await cxx([...objects, ...archives, ...archives, '-pthread', '-o', output]);
  });
};

function system(name = HOST): System {
  const found = SYSTEMS.find((each) => each.name === name);
  if (found === undefined) throw new Unavailable(`no addon ships for ${name}`);
  return found;
}

/** Zig links the program with the very objects that ship for the system. */
function linkShipped(output: string, name: string, target = system(), flags: string[] = []) {
  const own = unit(`${name}.cc`, [...flags, '-fno-threadsafe-statics', ...baseFlags(target.arch)]);
  return link(target, [own, ...libraryUnits(target.arch)], output);
}

const shipped = (name: string, flags: string[] = []): Promise<string> =>
  built(name, (output) => linkShipped(output, name, system(), flags));

async function linkMemcheck(output: string): Promise<void> {
  const flags = [...(await memcheckFlags()), ...units.NODE_API, '-O2', '-fPIC'];
  await linkAddon(system(), output, [unit('memcheck_addon.cc', flags)]);
}

function linkLimbProof(output: string, backend: string): Promise<void> {
  const flags = [
    ...['-O2', '-fno-strict-aliasing', '-fno-threadsafe-statics', '-Wall', '-Wextra', '-Wshadow'],
    ...['-I../test/native/limbs/model', '-I../test/native/limbs', '-I../native'],
    ...programs.limbs[backend as keyof typeof programs.limbs].map((macro) => `-D${macro}`),
  ];
  return link(system(), [unit('limbs/prove.cc', flags)], output);
}

/** The library that Node must preload to load the sanitized addon. */
async function libasan(): Promise<string> {
  const path = (await cxx(['-print-file-name=libasan.so'])).trim();
  if (existsSync(path)) return path;
  throw new Unavailable('the sanitized build needs Linux, and a compiler with libasan.so');
}

/** The addon and two programs. Zig lacks the address sanitizer's library, so it is not used. */
async function sanitized(): Promise<string> {
  const linking = [...SANITIZE, `-Wl,-rpath,${dirname(await libasan())}`, '-pthread'];
  // With calls in place of inlined checks, GCC takes half the time.
  const extra = [...SANITIZE, '--param=asan-instrumentation-with-call-threshold=0', '-w'];
  const objectsOf = (list: units.Unit[]): Promise<string[]> =>
    compileAll(list, 'sanitized', (args) => cxx([...args, ...extra]));
  let library: Promise<string[]> | undefined;
  return builtEach('sanitized', ['addon.node', 'bounds', 'sequences'], async (output, name) => {
    library ??= objectsOf(libraryUnits(process.arch));
    const [own, flags] = name.endsWith('.node')
      ? [units.addonUnits('linux', process.arch), ['-shared']]
      : [[unit(`${name}.cc`, baseFlags(process.arch))], []];
    const objects = await Promise.all([objectsOf(own), library]);
    await cxx([...linking, ...flags, ...objects.flat(), '-o', output]);
  });
}

/** The same for the kernels that only Wasm has, as programs for Node. */
async function linkSanitizedWasm(output: string, build: string): Promise<void> {
  await (await emscripten())([
    ...['test/native/bounds.cc', ...SOURCES, ...units.LANGUAGE, ...SANITIZE],
    ...[...BUILDS[build as Build], '-Inative', '-fno-strict-aliasing'],
    ...['-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=1MB', '-o', `${output}.cjs`],
  ]);
}

export const PROGRAMS = {
  ...(Object.fromEntries(LOCAL.map((name) => [name, local(name)])) as Makers),
  'shipped.node': () => built('shipped.node', (output) => linkAddon(system(), output)),
  'memcheck.node': () => built('memcheck.node', linkMemcheck),
  bounds: () => shipped('bounds'),
  sequences: () => shipped('sequences'),
  secrets: async () => shipped('secrets', await memcheckFlags()),
  registers() {
    if (HOST !== 'linux-x64') throw new Unavailable('this needs Linux on x64');
    return shipped('registers');
  },
  arm64: () =>
    builtEach('arm64', ['tables', 'bounds', 'sequences'], (output, name) =>
      linkShipped(output, name, system('linux-arm64')),
    ),
  limbs: () => builtEach('limbs', Object.keys(programs.limbs), linkLimbProof),

  libasan,
  sanitized,
  'sanitized-wasm': () => builtEach('sanitized-wasm', Object.keys(BUILDS), linkSanitizedWasm),
};
