// What HMAC and HKDF share: the declaration, and keys that may be text and of any length but 0.
import {
  type Backend,
  type HashDeclaration,
  type HashDriver,
  MAX_KEY_LENGTH,
  type RawKey,
} from '../backends/contract.js';
import { isUint8Array, lengthOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, isWellFormed } from '../encoding/utf8.js';
import { argumentError } from '../errors.js';
import type { WasmBuilds } from '../hosts/wasm.js';
import { ILL_FORMED, readBytes } from '../message.js';
import type { Named } from '../types/index.js';

export function hmacDeclaration(bits: number, wasm: WasmBuilds): HashDeclaration {
  const sizes = { keyLength: bits / 8, outputLength: bits / 8 };
  return { name: `hmacSha${bits}`, kind: 'mac', ...sizes, wasm, batchesInLanes: true };
}

/** A key that is too long for a driver. It is then also longer than a block. */
class LongKey {
  readonly given: unknown;

  constructor(given: unknown) {
    this.given = given;
  }
}

/** Only a driver from `withLongKeys` may be given the result. */
export const readHmacKey = (algorithm: Named, key: unknown): RawKey =>
  readKey(algorithm, key) as RawKey;

function readKey(algorithm: Named, key: unknown): RawKey | LongKey {
  if (typeof key === 'string') {
    // Not an IllFormedTextError, for which `verify` would return false.
    if (!isWellFormed(key)) throw argumentError(TypeError, algorithm.name, 'key', ILL_FORMED);
    if (key !== '') return BYTES_PER_UNIT * key.length > MAX_KEY_LENGTH ? new LongKey(key) : key;
  } else if (isUint8Array(key) && lengthOf(key) > 0) {
    return lengthOf(key) > MAX_KEY_LENGTH ? new LongKey(key) : key;
  } else {
    const span = readBytes(algorithm, key, 'key');
    if (span.length > 0) return span.length > MAX_KEY_LENGTH ? new LongKey(key) : viewOf(span);
  }
  const problem = 'must not be empty, or anyone could sign with it (is the secret unset?)';
  throw argumentError(RangeError, algorithm.name, 'key', problem);
}

/** Replaces a long key with its digest, which by RFC 2104 is the same key. */
export function withLongKeys(
  driver: HashDriver,
  hmac: HashDeclaration,
  backend: Backend,
): HashDriver {
  const name = `sha${8 * hmac.outputLength}`;
  let sha2: HashDriver | undefined;
  const hash = (): HashDriver =>
    (sha2 ??= backend.loadHash({ ...hmac, name, kind: 'hash', keyLength: 0 }));

  function call<Name extends 'hash' | 'verify' | 'batch' | 'prepare' | 'start' | 'offload'>(
    method: Name,
  ) {
    const inner = driver[method] as (...args: unknown[]) => unknown;
    return ((key: unknown, a: unknown, b: unknown, c: unknown, d: unknown) => {
      if (!(key instanceof LongKey)) return inner(key, a, b, c, d);
      const digest = hash().hash('', undefined, key.given, undefined) as Uint8Array;
      try {
        return inner(digest, a, b, c, d);
      } finally {
        digest.fill(0);
      }
    }) as Required<HashDriver>[Name];
  }
  return {
    hash: call('hash'),
    verify: call('verify'),
    batch: call('batch'),
    prepare: call('prepare'),
    start: call('start'),
    update: driver.update,
    next: driver.next,
    finish: driver.finish,
    ...(driver.offload && { offload: call('offload') }),
    forSources: driver.forSources && withLongKeys(driver.forSources, hmac, backend),
  };
}
