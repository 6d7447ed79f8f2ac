// brwhash FILE…
import { Input, STANDARD_INPUT } from './files.js';
import type { Keyed } from './key.js';
import { formatEntry } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { Progress } from './progress.js';
import { Sealer } from './seal.js';

/** From this size on, threads save more than it costs to open a file again. */
const LONG = 2 ** 23;

async function digestOf(keyed: Keyed, input: Input, progress: Progress): Promise<Uint8Array> {
  const { size = 0 } = input;
  progress.expect(size);
  if (keyed.async !== undefined && size >= LONG) {
    const url = input.url();
    if (url !== undefined) return keyed.async(url, { onProgress: (done) => progress.reach(done) });
  }
  const hasher = keyed.create();
  try {
    let done = 0;
    for await (const chunk of input.chunks()) {
      hasher.update(chunk);
      done += chunk.length;
      progress.reach(done);
    }
    return hasher.digest();
  } finally {
    hasher.destroy();
  }
}

/** The file's digest, or undefined after saying why it cannot be read. */
export async function hashFile(keyed: Keyed, name: string): Promise<Uint8Array | undefined> {
  const progress = new Progress(name);
  try {
    const input = new Input(name);
    try {
      return await digestOf(keyed, input, progress);
    } finally {
      progress.clear();
      input.close();
    }
  } catch (error) {
    // As in coreutils, spaces at the end of a list's line are part of the name.
    const hint = /[ \t]$/.test(name) ? ' (the name ends in white space)' : '';
    warn(`${name}: ${causeOf(error).replace(/^mac: source/, 'it')}${hint}`);
    return undefined;
  }
}

export async function sum(
  keyed: Keyed,
  names: readonly string[],
  unsealed: boolean,
): Promise<void> {
  const isList = names.some((name) => name !== STANDARD_INPUT);
  const sealer = keyed.sealKey && isList && !unsealed ? new Sealer(keyed.sealKey) : undefined;
  try {
    for (const [index, name] of names.entries()) {
      const digest = await hashFile(keyed, name);
      let text = '';
      if (digest === undefined) {
        process.exitCode = 1;
      } else {
        const entry = { digest: Buffer.from(digest.buffer).toString('hex'), name };
        sealer?.add(entry);
        text = formatEntry(entry);
      }
      // The seal goes out with the last line, so that a reader who wants no more loses nothing.
      print(index === names.length - 1 ? text + (sealer?.line() ?? '') : text);
    }
  } finally {
    sealer?.destroy();
  }
}
