// Hashes one file, to make its tag or to verify it.
import type { VerifyAsyncOptions, VerifyingHasher, VerifyingPreparedKey } from 'brwhash';
import { Input } from './files.js';
import { causeOf, warn } from './output.js';
import { Progress } from './progress.js';

/** From this size on, reading ahead and threads save more than they cost to start. */
const LONG = 2 ** 23;

/** How to get a result: from a hasher that has been given the file, or from the file's URL. */
interface Goal<T> {
  ofHasher(hasher: VerifyingHasher): T;
  ofUrl(url: URL, options: Pick<VerifyAsyncOptions, 'onProgress'>): Promise<T>;
}

async function hashInput<T>(
  hash: VerifyingPreparedKey,
  input: Input,
  progress: Progress,
  goal: Goal<T>,
): Promise<T> {
  const { size = 0 } = input;
  progress.expect(size);
  // Of the command's algorithms, only `mac` has threads that hash.
  const url = size >= LONG && hash.name === 'mac' ? input.url() : undefined;
  if (url) return goal.ofUrl(url, { onProgress: (done) => progress.reach(done) });

  const hasher = hash.create();
  try {
    let done = 0;
    const take = (chunk: Uint8Array): void => {
      hasher.update(chunk);
      done += chunk.length;
      progress.reach(done);
    };
    if (size >= LONG) for await (const chunk of input.chunksAhead()) take(chunk);
    else for (const chunk of input.chunks()) take(chunk);
    return goal.ofHasher(hasher);
  } finally {
    hasher.destroy();
  }
}

async function hashFile<T>(
  hash: VerifyingPreparedKey,
  name: string,
  goal: Goal<T>,
): Promise<T | undefined> {
  const progress = new Progress(name);
  try {
    const input = new Input(name);
    try {
      return await hashInput(hash, input, progress, goal);
    } finally {
      progress.clear();
      input.close();
    }
  } catch (error) {
    // As in coreutils, spaces at the end of a list's line are part of the name.
    const hint = /[ \t]$/.test(name) ? ' (the name ends in white space)' : '';
    warn(`${name}: ${causeOf(error).replace(`${hash.name}: source`, 'it')}${hint}`);
    return undefined;
  }
}

/** The file's tag in hex, or undefined after saying why it cannot be read. */
export function tagOfFile(hash: VerifyingPreparedKey, name: string): Promise<string | undefined> {
  return hashFile(hash, name, {
    ofHasher: (hasher) => hasher.digest('hex'),
    ofUrl: (url, options) => hash.async(url, { ...options, output: 'hex' }),
  });
}

/** Whether the file has this tag, or undefined after saying why it cannot be read. */
export function verifyFile(
  hash: VerifyingPreparedKey,
  name: string,
  tag: string,
): Promise<boolean | undefined> {
  return hashFile(hash, name, {
    ofHasher: (hasher) => hasher.verify(tag),
    ofUrl: (url, options) =>
      hash.verifyAsync(url, tag, options).catch((error: Error) => {
        if (error.name === 'VerificationError') return false;
        throw error;
      }),
  });
}
