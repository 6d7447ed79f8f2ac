// Builds the addon with node-gyp and puts it where the package looks for it.
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { announce, root, runPackage } from '../shell.js';
import { refresh } from './stamp.js';

const ADDON = `prebuilds/${process.platform}-${process.arch}.node`;

interface Options {
  /** Always rebuild, with warnings as errors and with the tests in test/native. */
  readonly checks?: boolean;
  readonly env?: NodeJS.ProcessEnv;
}

export function buildAddon({ checks = false, env = process.env }: Options = {}): void {
  const inputs = ['native', 'binding.gyp', 'package-lock.json', 'scripts/build/addon.ts'];
  refresh({ name: 'addon', inputs, outputs: [ADDON] }, checks, () => {
    announce('Building the addon');
    // An outdated addon must not outlive a failed build.
    rmSync(join(root, ADDON), { force: true });

    // Without the headers that come with Node, node-gyp downloads them.
    const prefix = join(dirname(process.execPath), '..');
    const headers = existsSync(join(prefix, 'include/node/common.gypi'))
      ? [`--nodedir=${prefix}`]
      : [];
    runPackage(
      'node-gyp/bin/node-gyp.js',
      [
        'rebuild',
        '--jobs=max',
        '--loglevel=error',
        ...headers,
        '--',
        `-Dbrwhash_checks=${Number(checks)}`,
      ],
      { env },
    );

    mkdirSync(join(root, 'prebuilds'), { recursive: true });
    copyFileSync(join(root, 'build/Release/brwhash.node'), join(root, ADDON));
  });
}
