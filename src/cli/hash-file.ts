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

/** Computes a tag, or verifies one, from the file's bytes, from a hasher of them, or from its URL. */
interface Operation<T> {
  ofBytes(bytes: Uint8Array): T;
  ofHasher(hasher: VerifyingHasher): T;
  ofUrl(url: URL, options: Pick<VerifyAsyncOptions, 'onProgress'>): Promise<T>;
}

/** Closes the input. */
async function hashInput<T>(
  hash: VerifyingPreparedKey,
  input: Input,
  name: string,
  operation: Operation<T>,
): Promise<T> {
  const { size = 0 } = input;
  const progress = new Progress(name, size);
  const hasher = hash.create();
  try {
    // Of the command's algorithms, only `mac` hashes on several threads.
    const url = size >= LONG && hash.name === 'mac' ? input.url() : undefined;
    if (url) return await operation.ofUrl(url, { onProgress: (done) => progress.update(done) });

    let done = 0;
    const take = (chunk: Uint8Array): void => {
      hasher.update(chunk);
      done += chunk.length;
      progress.update(done);
    };
    if (size >= LONG) for await (const chunk of input.chunksAhead()) take(chunk);
    else for (const chunk of input.chunks()) take(chunk);
    return operation.ofHasher(hasher);
  } finally {
    hasher.destroy();
    progress.clear();
    input.close();
  }
}

export interface OpenOptions {
  /** It was found by walking a folder, so it must be a regular file. */
  readonly isInTree?: boolean;
  /** Which file to skip: one that does not exist, or the one that standard output goes to. */
  readonly skips?: 'missing' | 'output';
}

export const SKIPPED = Symbol('skipped');

/** Undefined, after a warning, if the file cannot be read. A promise unless the file is short. */
type Outcome<T> = T | undefined | typeof SKIPPED | Promise<T | undefined>;

function hashFile<T>(
  hash: VerifyingPreparedKey,
  name: string,
  { isInTree, skips }: OpenOptions,
  operation: Operation<T>,
): Outcome<T> {
  let input: Input | undefined;
  try {
    input = new Input(name, isInTree);
    if (skips === 'output' && input.isOutput()) return SKIPPED;
    const result = input.useWhole(operation.ofBytes);
    if (result !== undefined) return result;
    // Print earlier lines now, because this file may take a long time.
    if (input.size !== 0) flush();
    const pending = hashInput(hash, input, name, operation);
    input = undefined;
    return pending.catch((error) => report(hash, name, error));
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return isMissing && skips === 'missing' ? SKIPPED : report(hash, name, error);
  } finally {
    input?.close();
  }
}

function report(hash: VerifyingPreparedKey, name: string, error: unknown): undefined {
  if (error instanceof Failure) throw error;
  warn(`${name}: ${causeOf(error).replace(`${hash.name}: source`, 'it')}${hintFor(name)}`);
}

/** The tag is in hex. */
export function tagOfFile(
  hash: VerifyingPreparedKey,
  name: string,
  openOptions: OpenOptions,
): Outcome<string> {
  return hashFile(hash, name, openOptions, {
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
  openOptions: OpenOptions,
): Outcome<boolean> {
  return hashFile(hash, name, openOptions, {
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
