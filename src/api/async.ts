// `async` and `verifyAsync`: they check their arguments, take over the source, and clean up however
// the hash ends.
import { checkOutput } from '../arguments.js';
import { isUint8Array, lengthOf, spanOf, viewOf } from '../encoding/bytes.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';
import { VerificationError } from '../errors.js';
import { checkSignal } from '../io/abort.js';
import { Feed, PIECE } from '../io/feed.js';
import { charge, hasTime, pause } from '../io/pacer.js';
import { checkSource, isMessage, type Reader } from '../io/source.js';
import { waitAtMost } from '../io/turns.js';
import { checkText, IllFormedTextError, readBytes } from '../message.js';
import type { AlgorithmInfo } from '../types/index.js';
import { readOptions } from './async-options.js';
import type { Calls } from './declare.js';
import type { Progress } from './progress.js';

/** Milliseconds that a rejection waits for its sources to close. A stalled one never will. */
const GRACE = 50;

async function cancelAll(readers: readonly Reader[], reason: unknown): Promise<void> {
  let mustWait = false;
  const all = Promise.allSettled(
    readers.map(async ({ chunks }) => {
      const closing = chunks?.cancel(reason);
      mustWait ||= closing !== undefined;
      return closing;
    }),
  );
  if (mustWait) await waitAtMost(GRACE, all);
}

/** Hashing this many bytes takes less time than putting them off, and little more than timing it. */
const TINY = 1024;

/** For a message that needs no state: one that the platform takes over, or that is one step of work. */
function hashWhole(
  calls: Calls,
  key: unknown,
  message: unknown,
): Uint8Array | Promise<Uint8Array> | undefined {
  const { declaration } = calls;
  const checkedKey = calls.readKey(key);
  const isText = typeof message === 'string';
  const length = isText
    ? message.length
    : (isUint8Array(message) && lengthOf(message)) ||
      readBytes(declaration, message, 'source').length;
  const start = length > TINY ? performance.now() : undefined;
  let digest: ReturnType<typeof hashWhole> = calls.driver().offload?.(checkedKey, message);
  if (digest === undefined && length <= (hasTime() ? PIECE : TINY)) {
    if (isText) checkText(declaration, message, 'source');
    digest = calls.hash(key, undefined, message, undefined) as Uint8Array;
  }
  if (digest) charge(length, start);
  return digest;
}

/** The key is read at once. */
export async function hashAsync(
  calls: Calls,
  key: unknown,
  source: unknown,
  options: unknown,
): Promise<Uint8Array | string> {
  const { declaration } = calls;
  const { parts } = declaration;
  const checked = readOptions(declaration, 'output', options);
  const { output, signal, onProgress } = checked;
  const readers: Reader[] = [];
  let progress: Progress | undefined;
  let digest: Uint8Array | undefined;
  try {
    const mayBeWhole = !onProgress && !signal?.aborted && !parts;
    const whole = mayBeWhole && isMessage(source) && hashWhole(calls, key, source);
    if (whole) {
      digest = await whole;
    } else {
      progress = calls.start(key, undefined, 'source');
      charge(0);
      const openers = parts?.checkSources(declaration, source) ?? [
        checkSource(declaration, 'source', source),
      ];
      for (const open of openers) readers.push(open());
      // A state stands inside a part, so none can take the message of no parts.
      if (readers.length === 0) {
        progress.destroy();
        digest = calls.hash(key, undefined, [], undefined) as Uint8Array;
      } else {
        await new Feed(declaration, progress, readers, checked).run();
      }
    }
    if (!hasTime()) await pause();
    checkSignal(signal);
    // Its buffer may have been transferred meanwhile.
    checkOutput(declaration, output);
    if (digest && output === undefined) return digest;
    return outputDigest(digest ?? (progress as Progress).finish(), output);
  } catch (error) {
    digest?.fill(0);
    progress?.destroy();
    await cancelAll(readers, error);
    charge(0);
    if (!hasTime()) await pause();
    throw error;
  }
}

/** A copy of a tag that could be right: its buffer may be reused while the source is read. */
function keep({ outputLength }: AlgorithmInfo, tag: unknown): unknown {
  if (typeof tag === 'string') return tag;
  const span = spanOf(tag);
  return typeof span === 'object' && span.length === outputLength
    ? viewOf(span).slice()
    : undefined;
}

export async function verifyAsync(
  calls: Calls,
  key: unknown,
  source: unknown,
  tag: unknown,
  options: unknown,
): Promise<true> {
  const { declaration } = calls;
  const { encoding = 'hex', signal, onProgress } = readOptions(declaration, 'encoding', options);
  const kept = keep(declaration, tag);
  try {
    const digest = await hashAsync(calls, key, source, { signal, onProgress });
    if (matchesTag(digest as Uint8Array, kept, encoding)) return true;
  } catch (error) {
    if (!(error instanceof IllFormedTextError)) throw error;
  }
  throw new VerificationError(`${declaration.name}: the data is not authentic`);
}
