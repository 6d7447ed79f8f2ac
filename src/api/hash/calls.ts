// The calls behind a hash's public members. Each checks its arguments, and goes to the back end's driver.
import { checkEncoding, checkOutput, readExactly } from '../../arguments.js';
import {
  destroy,
  type HashDeclaration,
  type HashDriver,
  type Key,
  type Nonce,
  type RawKey,
} from '../../backends/contract.js';
import { IllFormedTextError } from '../../message.js';
import { holdKey } from '../keys.js';
import { checkParts, copyParts } from './parts.js';
import { HashState } from './state.js';

/**
 * A hash's operations, which both its plain and its `withKey` form call. For the second, the key is built
 * in and the argument `key` is ignored. So is `nonce`, unless the algorithm takes one.
 */
export interface HashCalls {
  readonly declaration: HashDeclaration;
  driver(): HashDriver;
  readKey(key: unknown): Key;
  hash(key: unknown, nonce: unknown, message: unknown, output: unknown): Uint8Array | string;
  verify(key: unknown, nonce: unknown, message: unknown, tag: unknown, encoding: unknown): boolean;
  /** `argument` is the data's name in errors: `data` for a hasher, and `source` for `async`. */
  start(key: unknown, nonce: unknown, argument: 'data' | 'source'): HashState;
}

/** `load` runs at the first call. */
export function hashCalls(
  declaration: HashDeclaration,
  load: () => HashDriver,
  readKey: HashCalls['readKey'] = (key) =>
    readExactly(declaration, 'key', declaration.keyLength, key),
): HashCalls {
  const { nonceLength } = declaration;
  // V8 treats a property that is set once as a constant, but not a variable. `hash` and `verify` read it
  // directly, which is faster than `driver()` when several algorithms share this code.
  const loaded: { driver?: HashDriver } = {};
  const driver = (): HashDriver => (loaded.driver ??= load());
  const readNonce = (nonce: unknown): Nonce =>
    nonceLength === undefined ? undefined : readExactly(declaration, 'nonce', nonceLength, nonce);

  const calls: HashCalls = {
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
      return new HashState(declaration, own, own.start(readKey(key), readNonce(nonce)), argument);
    },
  };
  return declaration.parts ? overParts(calls) : calls;
}

/** The two calls repeat their `try`, since a shared helper would need a closure, and slow a short call by 4%. */
function overParts(calls: HashCalls): HashCalls {
  const { declaration } = calls;
  return {
    ...calls,
    hash(key, nonce, message, output) {
      const parts = copyParts(declaration, message, 'message');
      try {
        return calls.hash(key, nonce, parts, output);
      } catch (error) {
        checkParts(declaration, parts, 'message');
        throw error;
      }
    },
    verify(key, nonce, message, tag, encoding) {
      const parts = copyParts(declaration, message, 'message');
      try {
        return calls.verify(key, nonce, parts, tag, encoding);
      } catch (error) {
        checkParts(declaration, parts, 'message');
        throw error;
      }
    },
  };
}

/** The same calls under a prepared key, and the function that destroys the key. */
export function prepare(calls: HashCalls, key: unknown): [HashCalls, () => void] {
  const { declaration, driver } = calls;
  const held = holdKey(declaration, driver().prepare(calls.readKey(key) as RawKey), destroy);
  return [hashCalls(declaration, driver, held.get), held.destroy];
}
