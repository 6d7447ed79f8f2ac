// Builds the addon with node-gyp and puts it where the package looks for it.
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { announce, filesUnder, HOST, root, run, runPackage } from '../shell.js';
import { hostAddon, place } from './prebuilds.js';
import { refresh } from './stamp.js';

/**
 * The linker must leave Node-API undefined, and so lets any other missing symbol pass too. Node
 * would notice only at the first call, unless it is told to bind them all at once.
 */
const BIND_ALL = 'process.dlopen({ exports: {} }, process.argv[1], os.constants.dlopen.RTLD_NOW)';

/** With `strict`, a warning is an error. */
export function buildAddon({ force = false, strict = false } = {}): void {
  refresh(hostAddon, force, () => {
    announce('Building the addon');
    // An outdated addon must not outlive a failed build.
    rmSync(join(root, `prebuilds/${HOST}.node`), { force: true });

    // make goes by the time of the last write, which a file that was moved here or restored keeps.
    const built = join(root, 'build/Release/brwhash.node');
    const last = statSync(built, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const times = filesUnder('native').map((file) => statSync(join(root, file)));
    if (times.some(({ ctimeMs, mtimeMs }) => ctimeMs > last && mtimeMs <= last)) {
      rmSync(join(root, 'build'), { recursive: true });
    }

    // Without the headers that come with Node, node-gyp downloads them.
    const prefix = join(dirname(process.execPath), '..');
    const headers = existsSync(join(prefix, 'include/node/common.gypi'))
      ? [`--nodedir=${prefix}`]
      : [];
    const gyp = (...args: string[]): string =>
      runPackage('node-gyp/bin/node-gyp.js', ['--loglevel=error', ...headers, ...args]);
    gyp('configure', '--', `-Dstrict=${Number(strict)}`);
    gyp('build', `--jobs=${process.env.JOBS ?? 'max'}`);

    run(process.execPath, ['--eval', BIND_ALL, built]);
    const kept = join(root, hostAddon.outputs[0]);
    mkdirSync(dirname(kept), { recursive: true });
    copyFileSync(built, kept);
  });
  place(hostAddon, HOST);
}
