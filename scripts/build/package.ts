import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { announce, HOST, root, toolsDirectory } from '../shell.js';
import { buildAddon } from './addon.js';
import { buildJavaScript } from './javascript.js';
import { crossAddon, isPlaced } from './prebuilds.js';

/** Builds what is missing or outdated. A machine that cannot build the addon gets Wasm. */
export async function buildPackage(): Promise<void> {
  await buildJavaScript();
  if (isPlaced(crossAddon(HOST), HOST)) return;
  try {
    buildAddon();
  } catch (error) {
    const log = join(toolsDirectory, 'addon.log');
    mkdirSync(toolsDirectory, { recursive: true });
    writeFileSync(log, `${(error as Error).message}\n`);
    announce(
      'The addon was not built, so brwhash will run on WebAssembly. ' +
        `It needs GCC or Clang, make and Python 3; see ${relative(root, log)}.`,
    );
  }
}
