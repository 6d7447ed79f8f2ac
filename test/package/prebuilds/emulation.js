// Commands that run other systems' programs on Linux x64.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { provided } from '../../support/provided.js';

/** Emulates the given CPU model for the command that follows. */
export const qemu = (arch, model, skip) => [provided(`qemu-${arch}`, skip), '-cpu', model];

/** The oldest that the addons support. */
export const GLIBC = '2.28';

/** Runs the program that follows on that glibc. */
export function oldGlibc(arch) {
  const triple = `${arch === 'x64' ? 'x86_64' : 'aarch64'}-conda-linux-gnu`;
  const prefix = provided(`glibc-${arch}`);
  const glibc = join(prefix, triple, 'sysroot/lib64');
  // The Node for arm64 leaves libstdc++ to the system.
  const gcc = join(prefix, 'lib/gcc', triple);
  const others = existsSync(gcc) ? readdirSync(gcc).map((version) => join(gcc, version)) : [];
  return [join(glibc, `ld-${GLIBC}.so`), '--library-path', [glibc, ...others].join(':')];
}

export const nodeOnOldGlibc = (arch) => [
  ...oldGlibc(arch),
  arch === 'x64' ? join(provided('glibc-x64'), 'bin/node') : provided('node-glibc-arm64'),
];

export const nodeOnMusl = (arch, skip) => [
  provided(`musl-${arch}`, skip),
  provided(`node-musl-${arch}`, skip),
];

/**
 * Runs the Windows program that follows, with Wine's drives in the folder `windows`. That must lie
 * outside the project: it holds a link to /, which Biome would follow.
 */
export function wine(windows, skip) {
  const settings = [
    `WINEPREFIX=${windows}`,
    'WINEDEBUG=-all',
    // Otherwise a new prefix offers to download Mono and Gecko, and adds to the desktop's menus.
    'WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=',
    // Wine 8 poses as Windows 7, which Node refuses.
    'NODE_SKIP_PLATFORM_CHECK=1',
  ];
  const program = provided('wine', skip);
  if (!program.includes('/.tools/')) return ['env', ...settings, program];

  const prefix = join(dirname(program), '../../..');
  // Debian leaves it to an install script to give Wine this library.
  cpSync(
    join(prefix, 'usr/x86_64-w64-mingw32/lib/zlib1.dll'),
    join(windows, 'drive_c/windows/system32/zlib1.dll'),
  );
  const libraries = ['usr/lib', 'lib'].map((lib) => join(prefix, lib, 'x86_64-linux-gnu'));
  return ['env', `LD_LIBRARY_PATH=${libraries.join(':')}`, ...settings, program];
}
