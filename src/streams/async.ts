// `async`: checks its arguments, takes over the source, and cleans up however the hash ends.
import type { Call, Traits } from '../api/traits.js';
import type { Hasher } from '../types.js';
import { isArray } from '../views.js';
import { Feed } from './feed.js';
import { readOptions } from './options.js';
import { checkSource, isMessage, type Reader } from './source.js';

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

function cancelAll(readers: readonly Reader[], reason: unknown): Promise<unknown> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, GRACE);
    Promise.allSettled(readers.map(async (reader) => reader.cancel(reason))).then(() =>
      resolve(clearTimeout(timer)),
    );
  });
}

/** `keys` are the arguments that `algorithm` takes before a message. They are read at once. */
export async function hashAsync(
  facts: Traits,
  algorithm: Call & { readonly create: Call },
  keys: readonly unknown[],
  source: unknown,
  options: unknown,
): Promise<unknown> {
  const hasher = algorithm.create(...keys) as Hasher;
  const readers: Reader[] = [];
  try {
    const checked = readOptions(facts, options);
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
