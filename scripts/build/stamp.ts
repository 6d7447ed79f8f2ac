import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder, root, toolsDirectory } from '../shell.js';

export interface Target {
  readonly name: string;
  /** Files and folders. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

const stampOf = ({ name }: Target): string => join(toolsDirectory, 'stamps', name);

function fingerprintOf({ inputs }: Target): string {
  const hash = createHash('sha256');
  for (const file of filesUnder(...inputs)) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

/** Whether the outputs exist and were made from the inputs as they are now. */
export function isFresh(target: Target): boolean {
  const stamp = stampOf(target);
  return (
    existsSync(stamp) &&
    readFileSync(stamp, 'utf8') === fingerprintOf(target) &&
    target.outputs.every((output) => existsSync(join(root, output)))
  );
}

/** Runs `make` unless the target is fresh. */
export function refresh(target: Target, force: boolean, make: () => void): void {
  if (!force && isFresh(target)) return;

  // Taken first, so that an edit during the build leaves the target outdated.
  const fingerprint = fingerprintOf(target);
  const stamp = stampOf(target);
  rmSync(stamp, { force: true });
  make();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint);
}
