// The function that users call for a hash, with its members.
import type { Backend, HashDeclaration } from '../../backends/contract.js';
import { DISPOSE } from '../../dispose.js';
import { generateKey } from '../keys.js';
import { hashAsync, verifyAsync } from './async.js';
import { hashBatch } from './batch.js';
import { type HashCalls, hashCalls, prepare } from './calls.js';
import { createHasher } from './hasher.js';

type Method = (...args: unknown[]) => unknown;
type Members = Record<string, Method | number>;

/** For `declare`: a hash with a key of one length, and no members but the usual ones. */
export function keyedHash(declaration: HashDeclaration, backend: () => Backend): object {
  return keyed(hashCalls(declaration, () => backend().loadHash(declaration)));
}

/** `algorithm(key, message)`, with the usual members and any extra ones. */
export function keyed(calls: HashCalls, extra?: Members): object {
  const members: Members = {
    create: (key) => createHasher(calls.start(key, undefined, 'data')),
    async: (key, source, options) => hashAsync(calls, key, source, options),
    generateKey: (encoding) => generateKey(calls.declaration, encoding),
    ...extra,
  };
  if (canVerify(calls)) {
    members.verify = (key, message, tag, encoding) =>
      calls.verify(key, undefined, message, tag, encoding);
    members.verifyAsync = (key, source, tag, options) =>
      verifyAsync(calls, key, source, tag, options);
  }
  if (calls.declaration.kind !== 'one-time-mac') {
    members.batch = (key, messages, output) => hashBatch(calls, key, messages, output);
    members.withKey = (key) => keyless(...prepare(calls, key));
  }
  const call: Method = (key, message, output) => calls.hash(key, undefined, message, output);
  return withMembers(calls, call, members);
}

/** `algorithm(message)`: for a prepared key, or a hash that takes none. */
export function keyless(calls: HashCalls, destroy: () => void, extra?: Members): object {
  const none = undefined;
  const members: Members = {
    batch: (messages, output) => hashBatch(calls, none, messages, output),
    create: () => createHasher(calls.start(none, none, 'data')),
    async: (source, options) => hashAsync(calls, none, source, options),
    destroy,
    ...extra,
  };
  if (canVerify(calls)) {
    members.verify = (message, tag, encoding) => calls.verify(none, none, message, tag, encoding);
    members.verifyAsync = (source, tag, options) => verifyAsync(calls, none, source, tag, options);
  }
  // A function takes its name from its key in a literal. In V8 that is much faster than renaming it.
  const { name } = calls.declaration;
  const named: Members = { [name]: (message, output) => calls.hash(none, none, message, output) };
  return withMembers(calls, named[name] as Method, members);
}

/** A universal hash's digest must stay secret, so it is never sent as a tag. */
function canVerify({ declaration }: HashCalls): boolean {
  return declaration.kind !== 'universal';
}

/** Gives the function the algorithm's name, its sizes and the members, and freezes it. */
export function withMembers({ declaration }: HashCalls, call: Method, members: Members): object {
  const { name, kind, keyLength, outputLength } = declaration;
  if (call.name !== name) Object.defineProperty(call, 'name', { value: name });
  Object.assign(call, { kind, keyLength, outputLength }, members);
  if (members.destroy) (call as Partial<Disposable>)[DISPOSE] = members.destroy as Method;
  return Object.freeze(call);
}
