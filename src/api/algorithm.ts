// The public shape of an algorithm and of a prepared key.
import type { Core, Engine, Listing } from '../engines/engine.js';
import type { Facts, Kind, PreparedKey } from '../types.js';
import { checkEncoding, checkOutput, readKey } from './arguments.js';
import { hashBatch } from './batch.js';
import { deliver, matches } from './digest.js';
import { createHasher } from './hasher.js';
import { hashMessage } from './message.js';
import type { Call, Traits } from './traits.js';

export interface Declaration<K extends Kind = Kind> extends Traits<K>, Listing {
  /** What the algorithm has beyond the common shape. */
  readonly members?: (facts: Facts, core: () => Core) => object;
}

function mayBeArrays(message: unknown, output: unknown): boolean {
  return typeof output === 'object' && typeof message === 'object';
}

export function bind(declaration: Declaration, engine: Engine): object {
  const facts: Traits = declaration;
  const takesBytes = facts.vectors === undefined;
  let loaded: Core | undefined;
  const core = (): Core => (loaded ??= engine.load(declaration));

  const hash = (key: unknown, message: unknown): Uint8Array => {
    // With several algorithms in use, calling `core` every time adds about 30 ns.
    const ready = loaded ?? core();
    return hashMessage(facts, ready, ready.rawKey, readKey(facts, key), message);
  };

  return publish(
    facts,
    (key: unknown, message: unknown, output?: unknown) => {
      if (takesBytes && mayBeArrays(message, output)) {
        const filled = loaded?.rawKey.hashInto(key, message, output);
        if (filled !== undefined) return filled;
      }
      checkOutput(facts, output);
      return deliver(hash(key, message), output);
    },
    (key: unknown, message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(facts, encoding);
      return matches(hash(key, message), tag, encoding);
    },
    {
      create: (key: unknown) =>
        createHasher(facts, core(), core().rawKey.start(readKey(facts, key))),
      ...(facts.kind !== 'one-time-mac' && {
        batch: (key: unknown, messages: unknown, output?: unknown) =>
          hashBatch(facts, core(), core().rawKey, () => readKey(facts, key), messages, output),
        withKey: (key: unknown) => preparedKey(facts, core(), core().prepare(readKey(facts, key))),
      }),
      generateKey: () => randomBytes(facts.keyLength),
      ...declaration.members?.(facts, core),
    },
    1,
  );
}

export function randomBytes(length: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(length));
}

export function destroyedError(facts: Facts): Error {
  return new Error(`${facts.name}: the prepared key has been destroyed`);
}

function preparedKey(facts: Traits, core: Core, prepared: Uint8Array): PreparedKey {
  const takesBytes = facts.vectors === undefined;
  let destroyed = false;
  const key = (): Uint8Array => {
    if (destroyed) throw destroyedError(facts);
    return prepared;
  };

  const hash = (message: unknown): Uint8Array =>
    hashMessage(facts, core, core.preparedKey, key(), message);

  return publish(
    facts,
    (message: unknown, output?: unknown) => {
      if (takesBytes && mayBeArrays(message, output)) {
        const filled = core.preparedKey.hashInto(key(), message, output);
        if (filled !== undefined) return filled;
      }
      checkOutput(facts, output);
      return deliver(hash(message), output);
    },
    (message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(facts, encoding);
      return matches(hash(message), tag, encoding);
    },
    {
      batch: (messages: unknown, output?: unknown) =>
        hashBatch(facts, core, core.preparedKey, key, messages, output),
      create: () => createHasher(facts, core, core.preparedKey.start(key())),
      destroy: () => {
        prepared.fill(0);
        destroyed = true;
      },
    },
    0,
  ) as PreparedKey;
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
