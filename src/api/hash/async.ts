// `async` and `verifyAsync`: they check their arguments, take over the source, and clean up however
// the hash ends.
import { checkOutput } from '../../arguments.js';
import type { HashDeclaration } from '../../backends/contract.js';
import { isUint8Array, lengthOf, spanOf, viewOf } from '../../encoding/bytes.js';
import { matchesTag, outputDigest } from '../../encoding/digest.js';
import { VerificationError } from '../../errors.js';
import { checkSignal } from '../../io/abort.js';
import { waitAtMost } from '../../io/event-loop.js';
import { Feed, PIECE } from '../../io/feed.js';
import { hasTime, pause, recordWork } from '../../io/pacer.js';
import { checkSource, isMessage, type Reader } from '../../io/source.js';
import { checkText, IllFormedTextError, readBytes } from '../../message.js';
import type { AlgorithmInfo } from '../../types/index.js';
import { readOptions } from './async-options.js';
import type { HashCalls } from './calls.js';
import { copyParts } from './parts.js';
import type { HashState } from './state.js';

/** Milliseconds that a rejection waits for its sources to close. A stalled source never closes. */
const CLOSE_TIMEOUT = 50;

async function cancelAll(readers: readonly Reader[], reason: unknown): Promise<void> {
  let mustWait = false;
  const all = Promise.allSettled(
    readers.map(async ({ chunks }) => {
      const closing = chunks?.cancel(reason);
      mustWait ||= closing !== undefined;
      return closing;
    }),
  );
  if (mustWait) await waitAtMost(CLOSE_TIMEOUT, all);
}

/** A message this short is hashed at once: deferring it, or even timing it, would cost as much. */
const TINY = 1024;

/** Hashes a message that is short, or that WebCrypto can take, with no state. Undefined for others. */
function hashWhole(
  calls: HashCalls,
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
  if (digest) recordWork(length, start);
  return digest;
}

/** With a message in parts, an array has a source for each. A stream, a Blob or a file is one part. */
function checkSources(declaration: HashDeclaration, source: unknown): (() => Reader)[] {
  if (!declaration.parts || !(Array.isArray(source) || isMessage(source))) {
    return [checkSource(declaration, 'source', source)];
  }
  const parts = copyParts(declaration, source, 'source');
  return parts.map((part, i) => checkSource(declaration, `source[${i}]`, part));
}

/** The key is read before the first `await`, so the caller may wipe it at once. */
export async function hashAsync(
  calls: HashCalls,
  key: unknown,
  source: unknown,
  options: unknown,
): Promise<Uint8Array | string> {
  const { declaration } = calls;
  const { parts } = declaration;
  const checked = readOptions(declaration, 'output', options);
  const { output, signal, onProgress } = checked;
  const readers: Reader[] = [];
  let state: HashState | undefined;
  let digest: Uint8Array | undefined;
  try {
    const mayBeWhole = !onProgress && !signal?.aborted && !parts;
    const whole = mayBeWhole && isMessage(source) && hashWhole(calls, key, source);
    if (whole) {
      digest = await whole;
    } else {
      state = calls.start(key, undefined, 'source');
      recordWork(0);
      for (const open of checkSources(declaration, source)) readers.push(open());
      // A new state is already in its first part, so it cannot hash an empty array.
      if (readers.length === 0) {
        state.destroy();
        digest = calls.hash(key, undefined, [], undefined) as Uint8Array;
      } else {
        await new Feed(declaration, state, readers, checked).run();
      }
    }
    if (!hasTime()) await pause();
    checkSignal(signal);
    // Its buffer may have been transferred meanwhile.
    checkOutput(declaration, output);
    if (digest && output === undefined) return digest;
    return outputDigest(digest ?? (state as HashState).finish(), output);
  } catch (error) {
    digest?.fill(0);
    state?.destroy();
    await cancelAll(readers, error);
    recordWork(0);
    if (!hasTime()) await pause();
    throw error;
  }
}

/** The caller may reuse a tag's buffer while the source is read. Undefined for a malformed tag. */
function copyTag({ outputLength }: AlgorithmInfo, tag: unknown): unknown {
  if (typeof tag === 'string') return tag;
  const span = spanOf(tag);
  return typeof span === 'object' && span.length === outputLength
    ? viewOf(span).slice()
    : undefined;
}

export async function verifyAsync(
  calls: HashCalls,
  key: unknown,
  source: unknown,
  tag: unknown,
  options: unknown,
): Promise<true> {
  const { declaration } = calls;
  const { encoding = 'hex', signal, onProgress } = readOptions(declaration, 'encoding', options);
  const copy = copyTag(declaration, tag);
  try {
    const digest = await hashAsync(calls, key, source, { signal, onProgress });
    if (matchesTag(digest as Uint8Array, copy, encoding)) return true;
  } catch (error) {
    if (!(error instanceof IllFormedTextError)) throw error;
  }
  throw new VerificationError(`${declaration.name}: the data is not authentic`);
}
