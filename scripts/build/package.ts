// Builds the package for this machine: its JavaScript, and the addon by node-gyp.
import { copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as shell from '../shell.js';
import { buildJavaScript } from './javascript.js';
import { crossAddon, hostAddon, isPlaced, place } from './prebuilds.js';
import { refreshAsync } from './stamp.js';

const { announce, HOST, inRoot, remove } = shell;

export const GYP_OUTPUT = inRoot('build/Release/brwhash.node');

/**
 * The linker must leave Node-API undefined, and so lets any other missing symbol pass too. Node
 * would notice only at the first call, unless it is told to bind them all at once.
 */
const BIND_ALL = 'process.dlopen({ exports: {} }, process.argv[1], os.constants.dlopen.RTLD_NOW)';

/** With `strict`, a warning is an error. */
export function runGyp(strict: boolean): void {
  announce('Building the addon');
  // An outdated addon must not outlive a failed build.
  remove(`prebuilds/${HOST}.node`);

  // make compares modification times, so it misses a file that was moved here or restored.
  const last = statSync(GYP_OUTPUT, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const times = shell.filesUnder('native').map((file) => statSync(inRoot(file)));
  if (times.some(({ ctimeMs, mtimeMs }) => ctimeMs > last && mtimeMs <= last)) remove('build');

  // Without the headers that come with Node, node-gyp downloads them.
  const prefix = join(process.execPath, '../..');
  const headers = existsSync(`${prefix}/include/node/common.gypi`) ? [`--nodedir=${prefix}`] : [];
  const gyp = (...args: string[]): string =>
    shell.runPackage('node-gyp/bin/node-gyp.js', ['--loglevel=error', ...headers, ...args]);
  gyp('configure', '--', `-Dstrict=${Number(strict)}`);
  gyp('build', `--jobs=${process.env.JOBS ?? 'max'}`);

  shell.run(process.execPath, ['--eval', BIND_ALL, GYP_OUTPUT]);
  copyFileSync(GYP_OUTPUT, shell.outputPath(hostAddon.outputs[0]));
}

/** Builds what is missing or outdated. A machine that cannot build the addon gets Wasm. */
export async function buildPackage(): Promise<void> {
  await buildJavaScript();
  if (isPlaced(crossAddon(HOST), HOST)) return;
  try {
    await refreshAsync(hostAddon, () => runGyp(false));
    place(hostAddon, HOST);
  } catch (error) {
    shell.writeText('.tools/addon.log', `${(error as Error).message}\n`);
    announce(
      'The addon was not built, so brwhash will run on WebAssembly. ' +
        'It needs GCC or Clang, make and Python 3; see .tools/addon.log.',
    );
  }
}
