// Hashes one file or link, to make its tag or to verify it.
import { readlinkSync } from 'node:fs';
import type { VerifyAsyncOptions, VerifyingHasher, VerifyingPreparedKey } from 'brwhash';
import { Input } from './files.js';
import { hintFor } from './hints.js';
import { causeOf, Failure, flush, toBytes, warn } from './output.js';
import { Progress } from './progress.js';
import { portable } from './tree.js';

/** From this size on, reading ahead and threads save more than they cost to start. */
const LONG = 2 ** 23;

/** How to get a result: from the file's bytes, from a hasher that has been given them, or from its URL. */
interface Goal<T> {
  ofBytes(bytes: Uint8Array): T;
  ofHasher(hasher: VerifyingHasher): T;
  ofUrl(url: URL, options: Pick<VerifyAsyncOptions, 'onProgress'>): Promise<T>;
}

/** Closes the input. */
async function hashInput<T>(
  hash: VerifyingPreparedKey,
  input: Input,
  name: string,
  goal: Goal<T>,
): Promise<T> {
  const { size = 0 } = input;
  const progress = new Progress(name, size);
  const hasher = hash.create();
  try {
    // Of the command's algorithms, only `mac` has threads that hash.
    const url = size >= LONG && hash.name === 'mac' ? input.url() : undefined;
    if (url) return await goal.ofUrl(url, { onProgress: (done) => progress.reach(done) });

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
    progress.clear();
    input.close();
  }
}

export interface Opening {
  /** A walk has found it, so it must be a regular file. */
  readonly isInTree?: boolean;
  /** A file that does not exist, or the one that standard output goes to. */
  readonly passesOver?: 'missing' | 'output';
}

export const PASSED_OVER = Symbol('passed over');

/** Undefined, after saying why, for a file that cannot be read. Only a long one takes a promise. */
type Outcome<T> = T | undefined | typeof PASSED_OVER | Promise<T | undefined>;

function hashFile<T>(
  hash: VerifyingPreparedKey,
  name: string,
  { isInTree, passesOver }: Opening,
  goal: Goal<T>,
): Outcome<T> {
  let input: Input | undefined;
  try {
    input = new Input(name, isInTree);
    if (passesOver === 'output' && input.isOutput()) return PASSED_OVER;
    const result = input.useWhole(goal.ofBytes);
    if (result !== undefined) return result;
    // Earlier lines must not wait for a file that may take long.
    if (input.size !== 0) flush();
    const pending = hashInput(hash, input, name, goal);
    input = undefined;
    return pending.catch((error) => report(hash, name, error));
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return isMissing && passesOver === 'missing' ? PASSED_OVER : report(hash, name, error);
  } finally {
    input?.close();
  }
}

function report(hash: VerifyingPreparedKey, name: string, error: unknown): undefined {
  if (error instanceof Failure) throw error;
  warn(`${name}: ${causeOf(error).replace(`${hash.name}: source`, 'it')}${hintFor(name)}`);
}

/** In hex. */
export function tagOfFile(
  hash: VerifyingPreparedKey,
  name: string,
  opening: Opening,
): Outcome<string> {
  return hashFile(hash, name, opening, {
    ofBytes: (bytes) => hash(bytes, 'hex'),
    ofHasher: (hasher) => hasher.digest('hex'),
    ofUrl: (url, options) => hash.async(url, { ...options, output: 'hex' }),
  });
}

/** Whether the file has this tag. */
export function verifyFile(
  hash: VerifyingPreparedKey,
  name: string,
  tag: string,
  opening: Opening,
): Outcome<boolean> {
  return hashFile(hash, name, opening, {
    ofBytes: (bytes) => hash.verify(bytes, tag),
    ofHasher: (hasher) => hasher.verify(tag),
    ofUrl: (url, options) =>
      hash.verifyAsync(url, tag, options).catch((error: Error) => {
        if (error.name === 'VerificationError') return false;
        throw error;
      }),
  });
}

/** A link's contents are the name of its target. */
function hashLink<T>(
  hash: VerifyingPreparedKey,
  name: string,
  use: (target: Uint8Array) => T,
): T | undefined {
  try {
    return use(toBytes(portable(readlinkSync(toBytes(name), 'latin1'))));
  } catch (error) {
    return report(hash, name, error);
  }
}

export function tagOfLink(hash: VerifyingPreparedKey, name: string): string | undefined {
  return hashLink(hash, name, (target) => hash(target, 'hex'));
}

export function verifyLink(
  hash: VerifyingPreparedKey,
  name: string,
  tag: string,
): boolean | undefined {
  return hashLink(hash, name, (target) => hash.verify(target, tag));
}
