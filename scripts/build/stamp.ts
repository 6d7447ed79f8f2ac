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

/** Runs `make` unless the outputs exist and were made from the inputs as they are now. */
export function refresh(target: Target, force: boolean, make: () => void): void {
  const hash = createHash('sha256');
  for (const file of filesUnder(...target.inputs)) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  const fingerprint = hash.digest('hex');

  const stamp = join(toolsDirectory, 'stamps', target.name);
  const fresh =
    existsSync(stamp) &&
    readFileSync(stamp, 'utf8') === fingerprint &&
    target.outputs.every((output) => existsSync(join(root, output)));
  if (fresh && !force) return;

  rmSync(stamp, { force: true });
  make();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint);
}
