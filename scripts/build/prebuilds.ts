// The folder prebuilds/, which holds copies. The originals stay in .tools/addons, because
// node-gyp's addon and a cross-built one take turns under the same name.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { announce, HOST, root } from '../shell.js';
import { isFresh, type Target } from './stamp.js';
import { SYSTEMS } from './systems.js';

const SOURCES = ['native', 'binding.gyp', 'package-lock.json'];

/** What node-gyp builds for this machine. */
export const hostAddon: Target = {
  name: `host-${HOST}`,
  inputs: [...SOURCES, 'scripts/build/addon.ts'],
  outputs: [`.tools/addons/host-${HOST}.node`],
};

export function crossAddon(name: string): Target {
  const recipe = ['build/cross', 'build/units', 'build/inspect', 'build/systems', 'tools/table'];
  return {
    name: `cross-${name}`,
    inputs: [...SOURCES, ...recipe.map((file) => `scripts/${file}.ts`)],
    outputs: [`.tools/addons/${name}.node`],
  };
}

const folder = join(root, 'prebuilds');
const originalOf = (addon: Target): string => join(root, addon.outputs[0]);

/** Whether prebuilds/NAME.node is a copy of this addon, and the addon is fresh. */
export function isPlaced(addon: Target, name: string): boolean {
  const copy = join(folder, `${name}.node`);
  return (
    existsSync(copy) && isFresh(addon) && readFileSync(copy).equals(readFileSync(originalOf(addon)))
  );
}

/** By renaming, since overwriting would crash a process that has the earlier file loaded. */
export function place(addon: Target, name: string): void {
  if (isPlaced(addon, name)) return;
  const draft = `${originalOf(addon)}.${process.pid}`;
  copyFileSync(originalOf(addon), draft);
  mkdirSync(folder, { recursive: true });
  renameSync(draft, join(folder, `${name}.node`));
}

/** Leaves the fresh cross-built addons in the folder, and else only a fresh one from node-gyp. */
export function placeCrossAddons(): void {
  const fresh = SYSTEMS.map(({ name }) => name).filter((name) => isFresh(crossAddon(name)));
  for (const name of fresh) place(crossAddon(name), name);

  const kept = isPlaced(hostAddon, HOST) ? [...fresh, HOST] : fresh;
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    if (kept.some((name) => file === `${name}.node`)) continue;
    announce(`Removing prebuilds/${file}, which was not built from the present sources`);
    rmSync(join(folder, file), { recursive: true });
  }
}
