// brwhash FILE…
import type { Hasher } from '../types.js';
import { chunksOf } from './files.js';
import { formatEntry } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { Progress } from './progress.js';

/** A clone of `keyed` that has taken in the file, or undefined after saying why it cannot be read. */
export async function hashFile(keyed: Hasher, name: string): Promise<Hasher | undefined> {
  const hasher = keyed.clone();
  const progress = new Progress(name);
  try {
    for await (const chunk of chunksOf(name, (size) => progress.expect(size))) {
      hasher.update(chunk);
      progress.advance(chunk.length);
    }
    progress.clear();
    return hasher;
  } catch (error) {
    hasher.destroy();
    progress.clear();
    // As in coreutils, spaces at the end of a list's line are part of the name.
    const hint = /[ \t]$/.test(name) ? ' (the name ends in white space)' : '';
    warn(`${name}: ${causeOf(error)}${hint}`);
    return undefined;
  }
}

export async function sum(keyed: Hasher, names: readonly string[]): Promise<void> {
  for (const name of names) {
    const hasher = await hashFile(keyed, name);
    if (hasher === undefined) process.exitCode = 1;
    else await print(formatEntry({ digest: hasher.digest('hex'), name }));
  }
}
