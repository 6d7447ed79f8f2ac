// Commands that run other systems' programs on Linux x64.
import { cpSync, existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, toolsDirectory } from '../shell.js';
import { tool } from './install.js';
import { GCC, GLIBC } from './table.js';

type Arch = 'x64' | 'arm64';

/** Emulates the given CPU model for the command that follows. */
export const qemu = async (arch: Arch, model: string): Promise<Command> => [
  await tool(`qemu-${arch}`),
  '-cpu',
  model,
];

/** Runs the program that follows on the oldest glibc that the addons support. */
export async function oldGlibc(arch: Arch): Promise<Command> {
  const triple = `${arch === 'x64' ? 'x86_64' : 'aarch64'}-conda-linux-gnu`;
  const prefix = await tool(`glibc-${arch}`);
  const glibc = join(prefix, triple, 'sysroot/lib64');
  const gcc = join(prefix, 'lib/gcc', triple, GCC);
  return [join(glibc, `ld-${GLIBC}.so`), '--library-path', `${glibc}:${gcc}`];
}

export const nodeOnOldGlibc = async (arch: Arch): Promise<Command> => [
  ...(await oldGlibc(arch)),
  arch === 'x64' ? join(await tool('glibc-x64'), 'bin/node') : await tool('node-glibc-arm64'),
];

export const nodeOnMusl = async (arch: Arch): Promise<Command> => [
  await tool(`musl-${arch}`),
  await tool(`node-musl-${arch}`),
];

/**
 * Runs the Windows program that follows, with Wine's drives in the folder `windows`. That must lie
 * outside the project: it holds a link to /, which Biome would follow.
 */
export async function wine(windows: string): Promise<Command> {
  const settings = [
    `WINEPREFIX=${windows}`,
    'WINEDEBUG=-all',
    // Otherwise a new prefix offers to download Mono and Gecko, and adds to the desktop's menus.
    'WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=',
    // Wine 8 poses as Windows 7, which Node refuses.
    'NODE_SKIP_PLATFORM_CHECK=1',
  ];
  const [program, prefix] = [await tool('wine'), join(toolsDirectory, 'wine')];
  if (!program.startsWith(prefix)) return ['env', ...settings, program];
  const programs = dirname(program);
  // Debian's wineserver is a script that looks for the real one under /usr.
  const server = join(programs, 'wineserver64');
  if (existsSync(server)) renameSync(server, join(programs, 'wineserver'));
  // Debian leaves it to an install script to give Wine this library.
  cpSync(
    join(prefix, 'usr/x86_64-w64-mingw32/lib/zlib1.dll'),
    join(windows, 'drive_c/windows/system32/zlib1.dll'),
  );
  const libraries = ['usr/lib', 'lib'].map((lib) => join(prefix, lib, 'x86_64-linux-gnu'));
  return ['env', `LD_LIBRARY_PATH=${libraries.join(':')}`, ...settings, program];
}
