// The public shape of an algorithm and of a prepared key.
import type { Core, Engine, Listing } from '../engines/engine.js';
import { hashAsync, verifyAsync } from '../streams/async.js';
import type { Facts, Kind } from '../types.js';
import { checkEncoding, checkOutput, readExactly } from './arguments.js';
import { hashBatch } from './batch.js';
import { deliver, matches } from './digest.js';
import { createHasher } from './hasher.js';
import { digestMessage, hashMessage } from './message.js';
import type { Call, Traits } from './traits.js';
import { falseIfRefused } from './well-formed.js';

export interface Declaration<K extends Kind = Kind> extends Traits<K>, Omit<Listing, 'vectors'> {
  /** What the algorithm has beyond the common shape. */
  readonly members?: (facts: Facts, core: () => Core) => object;
  /** Where the core's key is not the caller's: its length, and what stands between the two. */
  readonly coreKeyLength?: number;
  readonly reshape?: (inner: Bound, engine: Engine) => object;
}

/** An algorithm in the common shape, which takes the core's key. Some lack some of the members. */
export type Bound = Call &
  Facts &
  Readonly<
    Record<
      'verify' | 'verifyAsync' | 'batch' | 'async' | 'create' | 'withKey' | 'generateKey',
      Call
    >
  >;

export function bind(declaration: Declaration, engine: Engine): Bound {
  const facts: Traits = declaration;
  const keyLength = declaration.coreKeyLength ?? facts.keyLength;
  const readKey = (key: unknown): Uint8Array => readExactly(facts, 'key', keyLength, key);
  // V8 treats a property that is set once as a constant, unlike a variable, and can so call this
  // algorithm's core directly however many others share this code.
  const loaded: { core?: Core } = {};
  const core = (): Core => (loaded.core ??= engine.load(declaration));

  const algorithm = publish(
    facts,
    (key: unknown, message: unknown, output?: unknown) => {
      checkOutput(facts, output);
      // With several algorithms in use, calling `core` every time adds about 30 ns.
      const ready = loaded.core ?? core();
      return digestMessage(facts, ready, ready.rawKey, readKey(key), message, output);
    },
    (key: unknown, message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(facts, encoding);
      const ready = loaded.core ?? core();
      try {
        return matches(
          hashMessage(facts, ready, ready.rawKey, readKey(key), message),
          tag,
          encoding,
        );
      } catch (error) {
        return falseIfRefused(error);
      }
    },
    {
      create: (key: unknown) => createHasher(facts, core(), core().rawKey.start(readKey(key))),
      async: (key: unknown, source: unknown, options?: unknown): unknown =>
        hashAsync(facts, algorithm, [key], source, options),
      ...(facts.kind !== 'universal' && {
        verifyAsync: (key: unknown, source: unknown, tag: unknown, options?: unknown): unknown =>
          verifyAsync(facts, algorithm, [key], source, tag, options),
      }),
      ...(facts.kind !== 'one-time-mac' && {
        batch: (key: unknown, messages: unknown, output?: unknown) =>
          hashBatch(facts, core(), core().rawKey, () => readKey(key), messages, output),
        withKey: (key: unknown) => preparedKey(facts, core(), core().prepare(readKey(key))),
      }),
      generateKey: (encoding?: unknown) => randomKey(facts, encoding),
      ...declaration.members?.(facts, core),
    },
    1,
  ) as Bound;
  return algorithm;
}

export function randomBytes(length: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(length));
}

export function randomKey(facts: Facts, encoding: unknown): Uint8Array | string {
  if (encoding === undefined) return randomBytes(facts.keyLength);
  checkEncoding(facts, encoding);
  return deliver(randomBytes(facts.keyLength), encoding);
}

export function destroyedError(facts: Facts): Error {
  return new Error(`${facts.name}: the prepared key has been destroyed`);
}

function preparedKey(facts: Traits, core: Core, prepared: Uint8Array): object {
  let destroyed = false;
  const key = (): Uint8Array => {
    if (destroyed) throw destroyedError(facts);
    return prepared;
  };

  const ready = publish(
    facts,
    (message: unknown, output?: unknown) => {
      checkOutput(facts, output);
      return digestMessage(facts, core, core.preparedKey, key(), message, output);
    },
    (message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(facts, encoding);
      try {
        return matches(hashMessage(facts, core, core.preparedKey, key(), message), tag, encoding);
      } catch (error) {
        return falseIfRefused(error);
      }
    },
    {
      batch: (messages: unknown, output?: unknown) =>
        hashBatch(facts, core, core.preparedKey, key, messages, output),
      create: () => createHasher(facts, core, core.preparedKey.start(key())),
      async: (source: unknown, options?: unknown): unknown =>
        hashAsync(facts, ready, [], source, options),
      ...(facts.kind !== 'universal' && {
        verifyAsync: (source: unknown, tag: unknown, options?: unknown): unknown =>
          verifyAsync(facts, ready, [], source, tag, options),
      }),
      destroy: () => {
        prepared.fill(0);
        destroyed = true;
      },
    },
    0,
  ) as Bound;
  return ready;
}

/**
 * Gives the one-shot call its facts and members, and freezes it. In both functions, the message is
 * the argument at `messageAt`.
 */
export function publish(
  facts: Traits,
  hash: Call,
  verify: Call,
  members: object,
  messageAt: number,
): object {
  const { name, kind, keyLength, outputLength, vectors } = facts;
  const guarded = (inner: Call): Call => vectors?.capturing(facts, inner, messageAt) ?? inner;
  const call = guarded(hash);
  Object.defineProperty(call, 'name', { value: name });
  Object.assign(call, { kind, keyLength, outputLength }, members);
  if (kind !== 'universal') Object.assign(call, { verify: guarded(verify) });
  return Object.freeze(call);
}
