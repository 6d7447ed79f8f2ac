// Rebuilds a file only when the contents of its inputs have changed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { filesUnder, inRoot, inTools, readText, remove, writeText } from '../shell.js';

export interface Target {
  readonly name: string;
  /** Files and folders. */
  readonly inputs: readonly string[];
  /** Whatever else decides the outputs, such as a compiler's version. */
  readonly settings?: string;
  readonly outputs: readonly string[];
}

function fingerprintOf({ inputs, settings = '' }: Target): string {
  const hash = createHash('sha256').update(settings);
  for (const file of inputs.flatMap(filesUnder)) {
    const contents = readFileSync(inRoot(file));
    hash.update(`\0${file}\0${contents.length}\0`).update(contents);
  }
  return hash.digest('hex');
}

export const isFresh = (target: Target): boolean =>
  readText(inTools('stamps', target.name)) === fingerprintOf(target) &&
  target.outputs.map(inRoot).every(existsSync);

/** Runs `make` unless the target is fresh. It stays outdated if an input changes meanwhile. */
export async function refreshAsync(target: Target, make: () => unknown, force = false) {
  if (!force && isFresh(target)) return;
  const [stamp, fingerprint] = [inTools('stamps', target.name), fingerprintOf(target)];
  remove(stamp);
  await make();
  if (fingerprint === fingerprintOf(target)) writeText(stamp, fingerprint);
}
