// Tells whether something was made from its inputs as they are now.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { filesUnder, readText, root, toolsDirectory } from '../shell.js';

export interface Target {
  readonly name: string;
  /** Files and folders. */
  readonly inputs: readonly string[];
  /** Whatever else decides the outputs, such as a compiler's version. */
  readonly settings?: string;
  readonly outputs: readonly string[];
}

const stampOf = ({ name }: Target): string => join(toolsDirectory, 'stamps', name);

function fingerprintOf({ inputs, settings = '' }: Target): string {
  const hash = createHash('sha256').update(settings);
  for (const file of filesUnder(...inputs)) {
    const contents = readFileSync(join(root, file));
    hash.update(`\0${file}\0${contents.length}\0`).update(contents);
  }
  return hash.digest('hex');
}

export const isFresh = (target: Target): boolean =>
  readText(stampOf(target)) === fingerprintOf(target) &&
  target.outputs.every((output) => existsSync(resolve(root, output)));

/** Marks the target outdated. The result marks it fresh, unless an input has changed meanwhile. */
export function begin(target: Target): () => void {
  const [stamp, fingerprint] = [stampOf(target), fingerprintOf(target)];
  rmSync(stamp, { force: true });
  return () => {
    mkdirSync(dirname(stamp), { recursive: true });
    if (fingerprint === fingerprintOf(target)) writeFileSync(stamp, fingerprint);
  };
}

/** Runs `make` unless the target is fresh. */
export function refresh(target: Target, force: boolean, make: () => void): void {
  if (!force && isFresh(target)) return;
  const finish = begin(target);
  make();
  finish();
}

export async function refreshAsync(target: Target, make: () => Promise<unknown>): Promise<void> {
  if (isFresh(target)) return;
  const finish = begin(target);
  await make();
  finish();
}
