// `async` and `verifyAsync`: they check their arguments, take over the source, and clean up however
// the hash ends.
import { checkOutput } from '../arguments.js';
import type { Declaration } from '../backends/contract.js';
import { spanOf, viewOf } from '../encoding/bytes.js';
import { deliver, matches } from '../encoding/digest.js';
import { Feed } from '../io/feed.js';
import { checkSource, isMessage, type Reader } from '../io/source.js';
import { waitAtMost } from '../io/turns.js';
import { IllFormed } from '../message.js';
import type { Facts } from '../types.js';
import { VerificationError } from '../verification-error.js';
import { readOptions } from './async-options.js';
import type { Calls } from './declare.js';
import { copyParts } from './parts.js';

/** Milliseconds that a rejection waits for its sources to close. A stalled one never will. */
const GRACE = 50;

/** Where a message is an array of parts, each of them is a source. */
function checkSources(declaration: Declaration, source: unknown): (() => Reader)[] {
  if (!declaration.takesParts || !(Array.isArray(source) || isMessage(source))) {
    return [checkSource(declaration, 'source', source)];
  }
  const parts = copyParts(declaration, source, 'source');
  return parts.map((part, i) => checkSource(declaration, `source[${i}]`, part));
}

function cancelAll(readers: readonly Reader[], reason: unknown): Promise<void> {
  return waitAtMost(
    GRACE,
    Promise.allSettled(readers.map(async (reader) => reader.cancel(reason))),
  );
}

/** The key is read at once. */
export async function hashAsync(
  calls: Calls,
  key: unknown,
  source: unknown,
  options: unknown,
): Promise<Uint8Array | string> {
  const { declaration } = calls;
  const progress = calls.start(key, undefined, 'source');
  const readers: Reader[] = [];
  try {
    const checked = readOptions(declaration, 'output', options);
    for (const open of checkSources(declaration, source)) readers.push(open());
    if (readers.length === 0 && !checked.signal?.aborted) {
      // A state stands inside a part, so none can take the message of no parts.
      progress.destroy();
      return calls.hash(key, undefined, [], checked.output);
    }
    await new Feed(declaration, progress, readers, checked).run();
    // Its buffer may have been transferred meanwhile.
    checkOutput(declaration, checked.output);
    return deliver(progress.finish(), checked.output);
  } catch (error) {
    progress.destroy();
    await cancelAll(readers, error);
    throw error;
  }
}

/** A copy of a tag that could be right: its buffer may be reused while the source is read. */
function keep({ outputLength }: Facts, tag: unknown): unknown {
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
    if (matches(digest as Uint8Array, kept, encoding)) return true;
  } catch (error) {
    if (!(error instanceof IllFormed)) throw error;
  }
  throw new VerificationError(`${declaration.name}: the data is not authentic`);
}
