// Builds the addon for any system with Zig.
import { basename } from 'node:path';
import { announce, outputPath } from '../shell.js';
import { type Compiler, zig } from '../tools/commands.js';
import { tool } from '../tools/install.js';
import { faultsOf } from './inspect.js';
import { crossAddon } from './prebuilds.js';
import { refreshAsync } from './stamp.js';
import type { System } from './systems.js';
import { addonUnits, compileAll, libraryUnits, type Unit } from './units.js';

/** Stands in for the C++ library. Its `new` must neither replace the host's nor be replaced. */
const RUNTIME: Unit = {
  source: 'native/addon/runtime.cc',
  flags: ['-O3', '-fPIC', '-fvisibility=hidden', '-fvisibility-global-new-delete=force-hidden'],
};

const FLAGS = [
  ...['-Werror', '-g0', '-ffunction-sections', '-fdata-sections'],
  // node-gyp would add these.
  ...['-fno-omit-frame-pointer', '-DBUILDING_NODE_EXTENSION'],
  // The C++ library's headers must not call into that library.
  '-D_LIBCPP_VERBOSE_ABORT(...)=__builtin_abort()',
];

const LINKER_FLAGS: Readonly<Record<System['os'], string>> = {
  linux: '-Wl,--gc-sections',
  mac: '-Wl,-x,-dead_strip,-undefined,dynamic_lookup,-install_name,brwhash.node',
  win: '-Wl,--gc-sections',
};

function forZig(flag: string): string[] {
  // Zig's baseline turns the 512-bit registers off, and this flag does not turn them back on.
  if (flag === '-mavx512f') return [flag, '-mevex512'];
  // -march=armv8.2-a+sha3 is Zig's -mcpu=baseline+v8_2a+sha3.
  const [, version, features] = /^-march=arm(v[\d.]+)-a(.*)/.exec(flag) ?? [];
  return [version ? `-mcpu=baseline+${version.replace('.', '_')}a${features}` : flag];
}

/** Compiles the units, and links them as C, which leaves out the C++ library. */
export async function link(system: System, units: Unit[], output: string, flags: string[] = []) {
  const [runZig, target] = [await zig(), ['-target', system.triple, '-mcpu=baseline']];
  const compile: Compiler = (args) => runZig(['c++', ...target, ...FLAGS, ...args.flatMap(forZig)]);
  const folder = `${system.name}/${basename(output)}`;
  const objects = await compileAll([...units, RUNTIME], folder, compile);
  await runZig(['cc', ...target, '-O3', ...flags, ...objects, '-o', outputPath(output)]);
}

/** Builds a library that Node can load. With the default units, it is the file that ships. */
export const linkAddon = (
  system: System,
  output: string,
  units = [...addonUnits(system.os, system.arch), ...libraryUnits(system.arch)],
): Promise<void> => link(system, units, output, ['-s', '-shared', LINKER_FLAGS[system.os]]);

/** Builds into .tools/addons, unless the addon there is fresh. Throws if it is unfit to ship. */
export function crossBuild(system: System): Promise<void> {
  const addon = crossAddon(system.name);
  return refreshAsync(addon, async () => {
    announce(`Building the addon for ${system.name}`);
    await linkAddon(system, addon.outputs[0]);
    const faults = faultsOf(addon.outputs[0], system, await tool('llvm-tools'));
    if (faults.length > 0) throw new Error(`The ${system.name} addon ${faults.join(', and ')}`);
  });
}
