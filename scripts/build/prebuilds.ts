// The folder prebuilds/, which holds copies. The originals stay in .tools/addons, because
// node-gyp's addon and a cross-built one take turns under the same name.
import { copyFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { announce, HOST, inRoot, inTools, namesIn, outputPath, remove } from '../shell.js';
import { isFresh, type Target } from './stamp.js';
import { SYSTEM_NAMES } from './systems.js';

const SOURCES = ['native', 'binding.gyp', 'package-lock.json'];

/** What node-gyp builds for this machine. */
export const hostAddon: Target = {
  name: `host-${HOST}`,
  inputs: [...SOURCES, 'scripts/build/package.ts'],
  outputs: [inTools(`addons/host-${HOST}.node`)],
};

export const crossAddon = (name: string): Target => ({
  name: `cross-${name}`,
  inputs: [
    ...SOURCES,
    ...['cross', 'units', 'inspect', 'systems'].map((file) => `scripts/build/${file}.ts`),
    'scripts/tools/table.ts',
  ],
  outputs: [inTools(`addons/${name}.node`)],
});

/** Whether prebuilds/NAME.node is a copy of this addon, and the addon is fresh. */
export function isPlaced(addon: Target, name: string): boolean {
  const [original, copy] = [addon.outputs[0], inRoot(`prebuilds/${name}.node`)];
  return existsSync(copy) && isFresh(addon) && readFileSync(copy).equals(readFileSync(original));
}

/** By renaming, since overwriting would crash a process that has the earlier file loaded. */
export function place(addon: Target, name: string): void {
  if (isPlaced(addon, name)) return;
  const draft = `${addon.outputs[0]}.${process.pid}`;
  copyFileSync(addon.outputs[0], draft);
  renameSync(draft, outputPath(`prebuilds/${name}.node`));
}

/** Fills the folder with the fresh cross-built addons. Of the rest, only node-gyp's may stay. */
export function placeCrossAddons(): void {
  const fresh = SYSTEM_NAMES.filter((name) => isFresh(crossAddon(name)));
  for (const name of fresh) place(crossAddon(name), name);

  const kept = isPlaced(hostAddon, HOST) ? [...fresh, HOST] : fresh;
  for (const file of namesIn('prebuilds')) {
    if (kept.some((name) => file === `${name}.node`)) continue;
    announce(`Removing prebuilds/${file}, which was not built from the present sources`);
    remove(`prebuilds/${file}`);
  }
}
