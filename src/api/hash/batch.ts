// Many messages under one key: the arguments and the result of `batch`.
import { checkNumber, checkOutputOfSize, wrongType } from '../../arguments.js';
import { outputDigest } from '../../encoding/digest.js';
import { checkData } from '../../message.js';
import type { AlgorithmInfo, Encoding } from '../../types/index.js';
import type { HashCalls } from './calls.js';
import { checkParts, copyParts } from './parts.js';

/** Messages are read in groups of this size, which bounds the work done before a bad one is refused. */
const GROUP_SIZE = 1024;

/** Holds one group's digests. It is all zeros between calls. */
let scratch: Uint8Array | undefined;

function countOf({ name, outputLength }: AlgorithmInfo, messages: unknown): number {
  if (!Array.isArray(messages)) throw wrongType(name, 'messages', 'an array', messages);
  const count = messages.length;
  const fits = (n: number): boolean => n * outputLength < 2 ** 31;
  checkNumber(name, 'messages.length', 'a count whose digests take under 2 GiB', count, fits);
  return count;
}

function encodeEach(digests: Uint8Array, outputLength: number, encoding: Encoding): string[] {
  const digest = new Uint8Array(outputLength);
  const texts: string[] = [];
  for (let at = 0; at < digests.length; at += outputLength) {
    for (let i = 0; i < outputLength; i++) digest[i] = digests[at + i];
    texts.push(outputDigest(digest, encoding) as string);
  }
  return texts;
}

/** Reading an array may run a getter, which may call the package. So the driver gets a copy. */
function hashGroup(
  calls: HashCalls,
  key: unknown,
  messages: readonly unknown[],
  first: number,
  count: number,
  digests: Uint8Array,
): void {
  const { declaration } = calls;
  const { parts } = declaration;
  const group = new Array<unknown>(count);
  for (let i = 0; i < count; i++) group[i] = messages[first + i];
  for (let i = 0; parts && i < count; i++) {
    group[i] = copyParts(declaration, group[i], `messages[${first + i}]`);
  }
  const checkedKey = calls.readKey(key);
  try {
    calls.driver().batch(checkedKey, group, digests, first * declaration.outputLength);
  } catch (error) {
    const check = parts ? checkParts : checkData;
    for (const [i, each] of group.entries()) check(declaration, each, `messages[${first + i}]`);
    throw error;
  }
}

export function hashBatch(
  calls: HashCalls,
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
  // One group is read in full before it is hashed, so a getter's nested call finds `scratch` unused.
  const usesScratch = output !== undefined && count <= GROUP_SIZE;
  if (usesScratch) scratch ??= new Uint8Array(64 * GROUP_SIZE);
  const digests = usesScratch && scratch ? scratch.subarray(0, size) : new Uint8Array(size);
  // The count of digests to wipe at the end.
  let held = 0;
  try {
    for (let first = 0; first < count; first += GROUP_SIZE) {
      held = Math.min(first + GROUP_SIZE, count);
      hashGroup(calls, key, messages as unknown[], first, held - first, digests);
    }
    if (output === undefined) {
      held = 0;
      return digests;
    }
    if (typeof output === 'string') return encodeEach(digests, declaration.outputLength, output);
    checkOutputOfSize(declaration, output, size);
    Uint8Array.prototype.set.call(output, digests);
    return output;
  } finally {
    digests.fill(0, 0, held * declaration.outputLength);
  }
}
