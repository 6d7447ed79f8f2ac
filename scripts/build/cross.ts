// Builds the addon for any system with Zig.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { announce, root, toolsDirectory } from '../shell.js';
import { llvmTools } from '../tools/llvm.js';
import { type Zig, zig } from '../tools/zig.js';
import { faultsOf } from './inspect.js';
import { crossAddon } from './prebuilds.js';
import { refresh } from './stamp.js';
import type { System } from './systems.js';
import { addonUnits, libraryUnits, type Unit } from './units.js';

/** What node-gyp would add to the flags in native/sources.json. */
const AS_IN_NODE = [
  ...['-std=gnu++17', '-fno-exceptions', '-fno-rtti', '-fno-omit-frame-pointer'],
  ...['-DBUILDING_NODE_EXTENSION', '-isystem', '../node_modules/node-api-headers/include'],
];

/** Stands in for the C++ library. Its `new` must neither replace the host's nor be replaced. */
const RUNTIME: Unit = {
  source: 'native/addon/runtime.cc',
  flags: ['-O3', '-fPIC', '-fvisibility=hidden', '-fvisibility-global-new-delete=force-hidden'],
};
const HEADERS_ONLY = '-D_LIBCPP_VERBOSE_ABORT(...)=__builtin_abort()';

const FOR_RELEASE = ['-Werror', '-g0', '-ffunction-sections', '-fdata-sections'];

const LINKING: Readonly<Record<System['os'], readonly string[]>> = {
  linux: ['-Wl,--gc-sections'],
  mac: [
    '-Wl,-x',
    '-Wl,-dead_strip',
    '-Wl,-undefined,dynamic_lookup',
    '-Wl,-install_name,brwhash.node',
  ],
  win: ['-Wl,--gc-sections'],
};

/** Zig takes no architecture's name: -march=armv8.2-a+sha3 is its -mcpu=baseline+v8_2a+sha3. */
const inZigTerms = (flag: string): string =>
  flag.replace(
    /^-march=arm(v[\d.]+)-a/,
    (_, version: string) => `-mcpu=baseline+${version.replace('.', '_')}a`,
  );

/** Zig's baseline turns the 512-bit registers off, and -mavx512f does not turn them back on. */
const wideRegisters = (flags: readonly string[]): string[] =>
  flags.includes('-mavx512f') ? ['-mevex512'] : [];

const targetOf = (system: System): string[] => ['-target', system.triple, '-mcpu=baseline'];

/** Compiles the units, and links them as C, which leaves out the C++ library. */
function link(
  compile: Zig,
  system: System,
  units: readonly Unit[],
  options: readonly string[],
  output: string,
): void {
  const objects = [...units, RUNTIME].map(({ source, flags }) => {
    const object = join(toolsDirectory, 'objects', system.name, `${source}.o`);
    mkdirSync(dirname(object), { recursive: true });
    const language = source.endsWith('.S')
      ? []
      : [...AS_IN_NODE, HEADERS_ONLY, ...wideRegisters(flags)];
    compile([
      ...['c++', ...targetOf(system), ...language, ...FOR_RELEASE, ...flags.map(inZigTerms)],
      ...['-c', `../${source}`, '-o', object],
    ]);
    return object;
  });
  mkdirSync(dirname(output), { recursive: true });
  compile(['cc', ...targetOf(system), '-O3', ...options, ...objects, '-o', output]);
}

/** Builds a library that Node can load. From the addon's own units, it is the file that ships. */
export function linkAddon(
  compile: Zig,
  system: System,
  output: string,
  units = addonUnits(system.os, system.arch),
): void {
  link(compile, system, units, ['-s', '-shared', ...LINKING[system.os]], output);
}

/** Builds into .tools/addons, unless the addon there is fresh. Throws if it is unfit to ship. */
export async function crossBuild(system: System): Promise<void> {
  const [compile, llvm] = [await zig(), await llvmTools()];
  const addon = crossAddon(system.name);
  refresh(addon, false, () => {
    announce(`Building the addon for ${system.name}`);
    const output = join(root, addon.outputs[0]);
    linkAddon(compile, system, output);

    const faults = faultsOf(output, system, llvm);
    if (faults.length > 0) throw new Error(`The ${system.name} addon ${faults.join(', and ')}`);
  });
}

interface Program {
  readonly source: string;
  /** They come before the addon's own. */
  readonly flags?: readonly string[];
  readonly output?: string;
  /** Leaves out the addon's tables. */
  readonly alone?: boolean;
}

/** Builds a program from one source and the objects that ship, and returns its path. */
export async function crossBuildProgram(system: System, program: Program): Promise<string> {
  const { source, flags = [], alone = false } = program;
  const tables = libraryUnits(system.arch);
  const own = [...flags, '-fno-threadsafe-statics', ...(alone ? [] : tables[0].flags)];
  const output = program.output ?? join(toolsDirectory, 'objects', system.name, `${source}.out`);
  link(await zig(), system, [{ source, flags: own }, ...(alone ? [] : tables)], [], output);
  return output;
}
