// The systems that have a prebuilt addon.
import { typedNames } from '../arguments.js';
import { GLIBC } from '../tools/table.js';

export interface System {
  /** The addon is prebuilds/NAME.node, which is where the package looks. */
  readonly name: string;
  readonly os: 'linux' | 'mac' | 'win';
  readonly arch: 'x64' | 'arm64';
  /** Zig's name for it, with the oldest version that the addon must load on. */
  readonly triple: string;
}

export const SYSTEMS: readonly System[] = [
  { name: 'linux-x64', os: 'linux', arch: 'x64', triple: `x86_64-linux-gnu.${GLIBC}` },
  { name: 'linux-arm64', os: 'linux', arch: 'arm64', triple: `aarch64-linux-gnu.${GLIBC}` },
  { name: 'linux-x64-musl', os: 'linux', arch: 'x64', triple: 'x86_64-linux-musl' },
  { name: 'linux-arm64-musl', os: 'linux', arch: 'arm64', triple: 'aarch64-linux-musl' },
  { name: 'darwin-x64', os: 'mac', arch: 'x64', triple: 'x86_64-macos.10.15' },
  { name: 'darwin-arm64', os: 'mac', arch: 'arm64', triple: 'aarch64-macos.11.0' },
  { name: 'win32-x64', os: 'win', arch: 'x64', triple: 'x86_64-windows-gnu' },
];

export const SYSTEM_NAMES = SYSTEMS.map(({ name }) => name);

export const usesMusl = ({ triple }: System): boolean => triple.endsWith('-musl');

/** Those that the command line names, or else all. An unknown name ends the process. */
export function chosenSystems(task: string): readonly System[] {
  const wanted = typedNames(task, SYSTEM_NAMES);
  return SYSTEMS.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
}
