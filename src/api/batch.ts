// Many messages under one key: the arguments and the result of `batch`.
import { checkNumber, checkOutputOfSize } from '../arguments.js';
import { typeName } from '../encoding/bytes.js';
import { outputDigest } from '../encoding/digest.js';
import { checkData } from '../message.js';
import type { AlgorithmInfo, Encoding } from '../types/index.js';
import type { Calls } from './declare.js';

/** So many messages are read at a time, which bounds the work before a bad one is refused. */
const AT_ONCE = 1024;

/** Room for their digests, which is all zeros between calls. */
let spare: Uint8Array | undefined;

function countOf({ name, outputLength }: AlgorithmInfo, messages: unknown): number {
  if (!Array.isArray(messages)) {
    throw new TypeError(`${name}: messages must be an array, got ${typeName(messages)}`);
  }
  const count = messages.length;
  const fits = (n: number): boolean => n * outputLength < 2 ** 31;
  checkNumber(name, 'messages.length', 'a count whose digests take under 2 GiB', count, fits);
  return count;
}

function spellEach(digests: Uint8Array, outputLength: number, encoding: Encoding): string[] {
  const digest = new Uint8Array(outputLength);
  const texts: string[] = [];
  for (let at = 0; at < digests.length; at += outputLength) {
    for (let i = 0; i < outputLength; i++) digest[i] = digests[at + i];
    texts.push(outputDigest(digest, encoding) as string);
  }
  return texts;
}

/** Reading an array may run a getter, which may call the package. So the driver gets a copy. */
function hashSome(
  calls: Calls,
  key: unknown,
  messages: readonly unknown[],
  first: number,
  count: number,
  digests: Uint8Array,
): void {
  const { declaration } = calls;
  const { parts } = declaration;
  const some = new Array<unknown>(count);
  for (let i = 0; i < count; i++) some[i] = messages[first + i];
  for (let i = 0; parts && i < count; i++) {
    some[i] = parts.copy(declaration, some[i], `messages[${first + i}]`);
  }
  const checkedKey = calls.readKey(key);
  try {
    calls.driver().batch(checkedKey, some, digests, first * declaration.outputLength);
  } catch (error) {
    const check = parts?.check ?? checkData;
    for (const [i, each] of some.entries()) check(declaration, each, `messages[${first + i}]`);
    throw error;
  }
}

export function hashBatch(
  calls: Calls,
  key: unknown,
  messages: unknown,
  output: unknown,
): Uint8Array | string[] {
  const { declaration } = calls;
  calls.readKey(key);
  const count = countOf(declaration, messages);
  const size = count * declaration.outputLength;
  checkOutputOfSize(declaration, output, size);

  // A given array is filled last: it may overlap a message, and an error must leave it as it was.
  // A short batch has read all its messages before it has a digest, so none can nest in it.
  const borrows = output !== undefined && count <= AT_ONCE;
  if (borrows) spare ??= new Uint8Array(64 * AT_ONCE);
  const digests = borrows && spare ? spare.subarray(0, size) : new Uint8Array(size);
  // The count of digests there that are ours to wipe.
  let held = 0;
  try {
    for (let first = 0; first < count; first += AT_ONCE) {
      held = Math.min(first + AT_ONCE, count);
      hashSome(calls, key, messages as unknown[], first, held - first, digests);
    }
    if (output === undefined) {
      held = 0;
      return digests;
    }
    if (typeof output === 'string') return spellEach(digests, declaration.outputLength, output);
    checkOutputOfSize(declaration, output, size);
    Uint8Array.prototype.set.call(output, digests);
    return output;
  } finally {
    digests.fill(0, 0, held * declaration.outputLength);
  }
}
