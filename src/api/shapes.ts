// What the public forms of an algorithm share, and the form that takes no key.
import { checkEncoding } from '../arguments.js';
import { outputDigest } from '../encoding/digest.js';
import { randomBytes } from '../encoding/random.js';
import type { AlgorithmInfo } from '../types/index.js';
import { hashAsync, verifyAsync } from './async.js';
import { hashBatch } from './batch.js';
import type { Calls } from './declare.js';
import { hasherOf } from './hasher.js';

export type Shape = (calls: Calls) => object;

type Call = (...args: unknown[]) => unknown;
export type Members = Record<string, Call | number>;

/** `algorithm(message)`, for calls that have their own key. */
export function keyless(calls: Calls, destroy: () => void, own?: Members): object {
  const none = undefined;
  const members: Members = {
    batch: (messages, output) => hashBatch(calls, none, messages, output),
    create: () => hasherOf(calls.start(none, none, 'data')),
    async: (source, options) => hashAsync(calls, none, source, options),
    destroy,
    ...own,
  };
  if (verifies(calls)) {
    members.verify = (message, tag, encoding) => calls.verify(none, none, message, tag, encoding);
    members.verifyAsync = (source, tag, options) => verifyAsync(calls, none, source, tag, options);
  }
  return publish(calls, (message, output) => calls.hash(none, none, message, output), members);
}

/** A universal hash's digest must stay secret, so none ever comes back as a tag. */
export function verifies({ declaration }: Calls): boolean {
  return declaration.kind !== 'universal';
}

/** Gives the one-shot call its algorithm and members, and freezes it. */
export function publish({ declaration }: Calls, call: Call, members: Members): object {
  const { name, kind, keyLength, outputLength } = declaration;
  Object.defineProperty(call, 'name', { value: name });
  return Object.freeze(Object.assign(call, { kind, keyLength, outputLength }, members));
}

export function randomKey(
  algorithm: Pick<AlgorithmInfo, 'name' | 'keyLength'>,
  encoding: unknown,
): Uint8Array | string {
  if (encoding === undefined) return randomBytes(algorithm.keyLength);
  checkEncoding(algorithm, encoding);
  return outputDigest(randomBytes(algorithm.keyLength), encoding);
}
