// Turns a declaration into the function that users call. Each call checks its arguments here, and
// goes to the driver of a back end: ../backends/native.ts or ../backends/wasm.ts.
import { checkEncoding, checkOutput, readExactly } from '../arguments.js';
import { chosenBackend } from '../backends/choice.js';
import {
  type Backend,
  type Declaration,
  type Driver,
  destroy,
  type Key,
  type Nonce,
  type RawKey,
} from '../backends/contract.js';
import { IllFormedTextError } from '../message.js';
import type { Named } from '../types/index.js';
import { hashAsync, verifyAsync } from './async.js';
import { hashBatch } from './batch.js';
import { type Hashers, hasherOf } from './hasher.js';
import type { Parts } from './parts.js';
import { Progress } from './progress.js';
import { keyless, type Members, publish, randomKey, type Shape, verifies } from './shapes.js';

/** A declaration, with code that only some algorithms need and that other bundles so do without. */
export interface Definition extends Declaration {
  /** Checks a key, where that need not be `keyLength` bytes. */
  readonly readKey?: (key: unknown) => RawKey;
  /** Wraps the driver that a back end gives. */
  readonly adapt?: (driver: Driver, backend: Backend) => Driver;
  /** The classes of its hashers, where those have more members than usual. */
  readonly hashers?: Hashers;
  /** Comes with `frames`, from ./parts.ts. */
  readonly parts?: Parts;
}

/** What it takes to make an algorithm again on another back end, or to build on it. */
export interface Origin {
  readonly declaration: Definition;
  /** Undefined for the chosen one, which may not be known before the first call. */
  readonly backend: Backend | undefined;
  readonly shape: Shape;
}

export const origins = /* @__PURE__ */ new WeakMap<object, Origin>();

/** `T` is the public type that the declaration and the shape give. */
export function declare<T extends object>(
  declaration: Definition,
  shape: Shape = keyed,
  backend?: Backend,
): T {
  const algorithm = shape(callsOn(backend, declaration));
  origins.set(algorithm, { declaration, backend, shape });
  return algorithm as T;
}

/** `algorithm(key, message)`, with any members of its own. */
export function keyed(calls: Calls, own?: Members): object {
  const members: Members = {
    create: (key) => hasherOf(calls.start(key, undefined, 'data')),
    async: (key, source, options) => hashAsync(calls, key, source, options),
    generateKey: (encoding) => randomKey(calls.declaration, encoding),
    ...own,
  };
  if (verifies(calls)) {
    members.verify = (key, message, tag, encoding) =>
      calls.verify(key, undefined, message, tag, encoding);
    members.verifyAsync = (key, source, tag, options) =>
      verifyAsync(calls, key, source, tag, options);
  }
  if (calls.declaration.kind !== 'one-time-mac') {
    members.batch = (key, messages, output) => hashBatch(calls, key, messages, output);
    members.withKey = (key) => keyless(...prepare(calls, key));
  }
  return publish(
    calls,
    (key, message, output) => calls.hash(key, undefined, message, output),
    members,
  );
}

/** The calls of one algorithm on one back end. Under a prepared key, they ignore `key`. */
export interface Calls {
  readonly declaration: Definition;
  driver(): Driver;
  readKey(key: unknown): Key;
  hash(key: unknown, nonce: unknown, message: unknown, output: unknown): Uint8Array | string;
  verify(key: unknown, nonce: unknown, message: unknown, tag: unknown, encoding: unknown): boolean;
  /** `argument` is what errors call the data: that of a hasher, or that of `async`. */
  start(key: unknown, nonce: unknown, argument: 'data' | 'source'): Progress;
}

export function callsOf(
  declaration: Definition,
  load: () => Driver,
  readKey: Calls['readKey'],
): Calls {
  const { parts, nonceLength } = declaration;
  // V8 takes a property that is set once for a constant, unlike a variable. The two short calls read it
  // themselves, which is faster than `driver()` where several algorithms share this code.
  const loaded: { driver?: Driver } = {};
  const driver = (): Driver => (loaded.driver ??= load());
  const readNonce = (nonce: unknown): Nonce =>
    nonceLength === undefined ? undefined : readExactly(declaration, 'nonce', nonceLength, nonce);
  const calls: Calls = {
    declaration,
    driver,
    readKey,

    hash(key, nonce, message, output) {
      checkOutput(declaration, output);
      loaded.driver ??= load();
      return loaded.driver.hash(readKey(key), readNonce(nonce), message, output);
    },

    verify(key, nonce, message, tag, encoding = 'hex') {
      checkEncoding(declaration, encoding);
      loaded.driver ??= load();
      try {
        return loaded.driver.verify(readKey(key), readNonce(nonce), message, tag, encoding);
      } catch (error) {
        if (error instanceof IllFormedTextError) return false;
        throw error;
      }
    },

    start(key, nonce, argument) {
      const own = (argument === 'source' && driver().forSources) || driver();
      return new Progress(declaration, own, own.start(readKey(key), readNonce(nonce)), argument);
    },
  };
  return parts?.over(calls) ?? calls;
}

/** The driver is loaded at the first call, so that importing an algorithm compiles nothing. */
function callsOn(given: Backend | undefined, declaration: Definition): Calls {
  const { keyLength, adapt, readKey } = declaration;
  const load = (): Driver => {
    const backend = given ?? chosenBackend();
    const driver = backend.load(declaration);
    return adapt?.(driver, backend) ?? driver;
  };
  return callsOf(
    declaration,
    load,
    readKey ?? ((key) => readExactly(declaration, 'key', keyLength, key)),
  );
}

/** The same calls under a prepared key, and the function that destroys it. */
export function prepare(calls: Calls, key: unknown): [Calls, () => void] {
  const { declaration, driver } = calls;
  const prepared = driver().prepare(calls.readKey(key) as RawKey);
  let isDestroyed = false;
  const readKey = (): Key => {
    if (isDestroyed) throw destroyedError(declaration);
    return prepared;
  };
  const destroyKey = (): void => {
    destroy(prepared);
    isDestroyed = true;
  };
  return [callsOf(declaration, driver, readKey), destroyKey];
}

export function destroyedError({ name }: Named): Error {
  return new Error(`${name}: the prepared key has been destroyed`);
}
