// The public shape of an algorithm and of a prepared key.
import type { Core, Declaration, Engine } from '../engines/engine.js';
import type { Algorithm, Facts, PreparedKey } from '../types.js';
import { checkEncoding, checkOutput, readKey } from './arguments.js';
import { deliver, matches } from './digest.js';
import { createHasher } from './hasher.js';
import { hashMessage } from './message.js';

export function bind(declaration: Declaration, engine: Engine): Algorithm {
  const facts: Facts = declaration;
  let loaded: Core | undefined;
  const core = (): Core => (loaded ??= engine.load(declaration));

  const hash = (key: unknown, message: unknown): Uint8Array =>
    hashMessage(facts, core(), core().rawKey, readKey(facts, key), message);

  return publish(
    facts,
    (key: unknown, message: unknown, output?: unknown) => {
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
      withKey: (key: unknown) => preparedKey(facts, core(), core().prepare(readKey(facts, key))),
      generateKey: () => crypto.getRandomValues(new Uint8Array(facts.keyLength)),
    },
  ) as Algorithm;
}

function preparedKey(facts: Facts, core: Core, prepared: Uint8Array): PreparedKey {
  let destroyed = false;
  const key = (): Uint8Array => {
    if (destroyed) throw new Error(`${facts.name}: the prepared key has been destroyed`);
    return prepared;
  };

  const hash = (message: unknown): Uint8Array =>
    hashMessage(facts, core, core.preparedKey, key(), message);

  return publish(
    facts,
    (message: unknown, output?: unknown) => {
      checkOutput(facts, output);
      return deliver(hash(message), output);
    },
    (message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(facts, encoding);
      return matches(hash(message), tag, encoding);
    },
    {
      create: () => createHasher(facts, core, core.preparedKey.start(key())),
      destroy: () => {
        prepared.fill(0);
        destroyed = true;
      },
    },
  ) as PreparedKey;
}

/** Gives the one-shot call its facts and members, and freezes it. */
function publish(facts: Facts, call: object, verify: object, members: object): unknown {
  const { name, kind, keyLength, outputLength } = facts;
  Object.defineProperty(call, 'name', { value: name });
  Object.assign(call, { kind, keyLength, outputLength }, members);
  if (kind !== 'universal') Object.assign(call, { verify });
  return Object.freeze(call);
}
