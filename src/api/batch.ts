// Many messages under one key: the arguments and the result of `batch`.
import type { Core, Entry } from '../engines/engine.js';
import type { Encoding, Facts } from '../types.js';
import { copy, isArray, typeName } from '../views.js';
import { checkNumber, checkOutputOfSize } from './arguments.js';
import { deliver } from './digest.js';
import { Packer } from './packer.js';
import type { Traits } from './traits.js';

/** Room for the digests of one full tray, which is all zeros between calls. */
let spare: Uint8Array | undefined;
const SPARE_SIZE = 64 * 1024;

function countOf({ name, outputLength }: Facts, messages: unknown): number {
  if (!isArray(messages)) {
    throw new TypeError(`${name}: messages must be an array, got ${typeName(messages)}`);
  }
  const count: unknown = messages.length;
  const fits = (n: number): boolean => n >>> 0 === n && n * outputLength < 2 ** 31;
  checkNumber(name, 'messages.length', 'a count whose digests take under 2 GiB', count, fits);
  return count;
}

function spellEach(results: Uint8Array, outputLength: number, encoding: Encoding): string[] {
  const digest = new Uint8Array(outputLength);
  const texts: string[] = [];
  for (let at = 0; at < results.length; at += outputLength) {
    copy(digest, 0, results, at, outputLength);
    texts.push(deliver(digest, encoding) as string);
  }
  return texts;
}

/**
 * Reading `messages` can run a getter or a proxy, which may call the package, destroy the key or
 * detach a buffer. So elements are read only while the tray is empty, and `key` is called after that.
 */
export function hashBatch(
  facts: Traits,
  core: Core,
  entry: Entry,
  key: () => Uint8Array,
  messages: unknown,
  output: unknown,
): Uint8Array | string[] {
  key();
  const count = countOf(facts, messages);
  const size = count * facts.outputLength;
  checkOutputOfSize(facts, output, size);

  // A given array is filled last: it may overlap a message, and an error must leave it as it was.
  // A batch of one tray has read all its messages before it has a digest, so none can nest in it.
  const most = core.tray().lengths.length;
  const borrows = output !== undefined && count <= most && size <= SPARE_SIZE;
  if (borrows) spare ??= new Uint8Array(SPARE_SIZE);
  const results = borrows && spare ? spare.subarray(0, size) : new Uint8Array(size);
  // The count of digests in it that are ours to wipe.
  let held = 0;
  try {
    for (let done = 0; done < count; done += most) {
      const some = new Array<unknown>(Math.min(most, count - done));
      for (let i = 0; i < some.length; i++) some[i] = (messages as unknown[])[done + i];
      const { vectors } = facts;
      for (let i = 0; vectors && i < some.length; i++) {
        some[i] = vectors.capture(facts, some[i], `messages[${done + i}]`);
      }
      held = done + some.length;
      new Packer(facts, core, entry, key(), results, done).hash(some);
    }
    if (output === undefined) {
      held = 0;
      return results;
    }
    if (typeof output === 'string') return spellEach(results, facts.outputLength, output);
    checkOutputOfSize(facts, output, size);
    Uint8Array.prototype.set.call(output, results);
    return output;
  } finally {
    results.fill(0, 0, held * facts.outputLength);
  }
}
