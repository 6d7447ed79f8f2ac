// `async` and `verifyAsync`: they check their arguments, take over the source, and clean up however
// the hash ends.
import { matches } from '../api/digest.js';
import { takeFromSource } from '../api/hasher.js';
import type { Call, Traits } from '../api/traits.js';
import { falseIfRefused } from '../api/well-formed.js';
import type { Hasher } from '../types.js';
import { VerificationError } from '../verification-error.js';
import { isArray, spanOf, viewOf } from '../views.js';
import { Feed } from './feed.js';
import { readOptions } from './options.js';
import { checkSource, isMessage, type Reader } from './source.js';
import { waitAtMost } from './turns.js';

type Streaming = Call & { readonly create: Call };

/** Milliseconds that a rejection waits for its sources to close. A stalled one never will. */
const GRACE = 50;

/** Where a message is an array of parts, each of them is a source. */
function checkSources(facts: Traits, source: unknown): (() => Reader)[] {
  if (facts.vectors === undefined || !(isArray(source) || isMessage(source))) {
    return [checkSource(facts, 'source', source)];
  }
  const { parts } = facts.vectors.capture(facts, source, 'source');
  return parts.map((part, i) => checkSource(facts, `source[${i}]`, part));
}

function cancelAll(readers: readonly Reader[], reason: unknown): Promise<void> {
  return waitAtMost(
    GRACE,
    Promise.allSettled(readers.map(async (reader) => reader.cancel(reason))),
  );
}

/** `keys` are the arguments that `algorithm` takes before a message. They are read at once. */
export async function hashAsync(
  facts: Traits,
  algorithm: Streaming,
  keys: readonly unknown[],
  source: unknown,
  options: unknown,
): Promise<unknown> {
  const hasher = algorithm.create(...keys) as Hasher;
  takeFromSource(hasher);
  const readers: Reader[] = [];
  try {
    const checked = readOptions(facts, 'output', options);
    for (const open of checkSources(facts, source)) readers.push(open());
    if (readers.length === 0 && !checked.signal?.aborted) {
      // No hasher can take the vector of no parts.
      hasher.destroy();
      return algorithm(...keys, [], checked.output);
    }
    await new Feed(facts, hasher, readers, checked).run();
    return hasher.digest(checked.output);
  } catch (error) {
    hasher.destroy();
    await cancelAll(readers, error);
    throw error;
  }
}

/** A copy of a tag that could be right: its buffer may be reused while the source is read. */
function keep({ outputLength }: Traits, tag: unknown): unknown {
  if (typeof tag === 'string') return tag;
  const span = spanOf(tag);
  return typeof span === 'object' && span.length === outputLength
    ? viewOf(span).slice()
    : undefined;
}

export async function verifyAsync(
  facts: Traits,
  algorithm: Streaming,
  keys: readonly unknown[],
  source: unknown,
  tag: unknown,
  options: unknown,
): Promise<true> {
  const { encoding = 'hex', signal, onProgress } = readOptions(facts, 'encoding', options);
  const kept = keep(facts, tag);
  const isAuthentic = await hashAsync(facts, algorithm, keys, source, { signal, onProgress }).then(
    (digest) => matches(digest as Uint8Array, kept, encoding),
    falseIfRefused,
  );
  if (!isAuthentic) throw new VerificationError(`${facts.name}: the data is not authentic`);
  return true;
}
