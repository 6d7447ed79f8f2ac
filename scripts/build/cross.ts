// Builds the addon for any system with Zig.
import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { announce, root } from '../shell.js';
import { zig } from '../tools/commands.js';
import { tool } from '../tools/install.js';
import { faultsOf } from './inspect.js';
import { crossAddon } from './prebuilds.js';
import { refreshAsync } from './stamp.js';
import type { System } from './systems.js';
import { addonUnits, baseFlags, compileAll, LANGUAGE, libraryUnits, type Unit } from './units.js';

/** What node-gyp would add to the flags in native/sources.json. */
const AS_IN_NODE = [...LANGUAGE, '-fno-omit-frame-pointer', '-DBUILDING_NODE_EXTENSION'];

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
async function link(
  system: System,
  units: readonly Unit[],
  options: readonly string[],
  output: string,
): Promise<void> {
  const compile = await zig();
  const objects = await compileAll(
    [...units, RUNTIME],
    `${system.name}/${basename(output)}`,
    (args) =>
      compile([
        'c++',
        ...targetOf(system),
        ...FOR_RELEASE,
        ...args.map(inZigTerms),
        ...wideRegisters(args),
      ]),
    [...AS_IN_NODE, HEADERS_ONLY],
  );
  mkdirSync(dirname(output), { recursive: true });
  await compile(['cc', ...targetOf(system), '-O3', ...options, ...objects, '-o', output]);
}

/** Builds a library that Node can load. From the addon's own units, it is the file that ships. */
export const linkAddon = (
  system: System,
  output: string,
  units = addonUnits(system.os, system.arch),
): Promise<void> => link(system, units, ['-s', '-shared', ...LINKING[system.os]], output);

/** Builds a program from one source and, unless it is `alone`, the library's objects that ship. */
export function linkProgram(
  system: System,
  source: string,
  output: string,
  flags: readonly string[] = [],
  alone = false,
): Promise<void> {
  const own = [...flags, '-fno-threadsafe-statics', ...(alone ? [] : baseFlags(system.arch))];
  return link(
    system,
    [{ source, flags: own }, ...(alone ? [] : libraryUnits(system.arch))],
    [],
    output,
  );
}

/** Builds into .tools/addons, unless the addon there is fresh. Throws if it is unfit to ship. */
export function crossBuild(system: System): Promise<void> {
  const addon = crossAddon(system.name);
  return refreshAsync(addon, async () => {
    announce(`Building the addon for ${system.name}`);
    const output = join(root, addon.outputs[0]);
    await linkAddon(system, output);

    const faults = faultsOf(output, system, await tool('llvm-tools'));
    if (faults.length > 0) throw new Error(`The ${system.name} addon ${faults.join(', and ')}`);
  });
}
