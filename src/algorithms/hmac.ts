// HMAC, whose key may be text and of any length but 0. See native/lib/sha2/hmac.h.
import { type Definition, declare } from '../api/declare.js';
import { type Driver, MAX_KEY_LENGTH, type RawKey, type WasmBuilds } from '../backends/contract.js';
import { withPlatform } from '../backends/platform.js';
import { isUint8Array, lengthOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, isWellFormed } from '../encoding/utf8.js';
import { sha256 as wasm256 } from '../generated/sha256.js';
import { sha512 as wasm512 } from '../generated/sha512.js';
import { IllFormedTextError, readBytes } from '../message.js';
import type { AlgorithmInfo, Hmac } from '../types/index.js';
import { withTruncated } from './truncated.js';

/** A key that is more than a back end has room for, and so more than a block. */
class LongKey {
  readonly given: unknown;

  constructor(given: unknown) {
    this.given = given;
  }
}

function readKey(algorithm: AlgorithmInfo, key: unknown): RawKey | LongKey {
  if (typeof key === 'string') {
    // Not an IllFormedTextError, which `verify` would take for the message's.
    if (!isWellFormed(key)) throw new TypeError(new IllFormedTextError(algorithm, 'key').message);
    if (key !== '') return BYTES_PER_UNIT * key.length > MAX_KEY_LENGTH ? new LongKey(key) : key;
  } else if (isUint8Array(key) && lengthOf(key) > 0) {
    return lengthOf(key) > MAX_KEY_LENGTH ? new LongKey(key) : key;
  } else {
    const span = readBytes(algorithm, key, 'key');
    if (span.length > 0) return span.length > MAX_KEY_LENGTH ? new LongKey(key) : viewOf(span);
  }
  throw new RangeError(
    `${algorithm.name}: key must not be empty, for anyone could sign with it (is the secret unset?)`,
  );
}

/** Hands a long key to the driver as its digest, which RFC 2104 makes the same key. */
function withLongKeys(driver: Driver, hash: () => Driver): Driver {
  function call<Name extends 'hash' | 'verify' | 'batch' | 'prepare' | 'start' | 'offload'>(
    name: Name,
  ) {
    const inner = driver[name] as (...args: unknown[]) => unknown;
    return ((key: unknown, a: unknown, b: unknown, c: unknown, d: unknown) => {
      if (!(key instanceof LongKey)) return inner(key, a, b, c, d);
      const digest = hash().hash('', undefined, key.given, undefined) as Uint8Array;
      try {
        return inner(digest, a, b, c, d);
      } finally {
        digest.fill(0);
      }
    }) as Required<Driver>[Name];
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
    forSources: driver.forSources && withLongKeys(driver.forSources, hash),
  };
}

/**
 * `wrap` may put another driver before the back end's own.
 * @internal Its type would bring Node's into the published ones.
 */
export function hmacDeclaration(
  bits: number,
  wasm: WasmBuilds,
  wrap?: typeof withPlatform,
): Definition {
  const declaration: Definition = {
    name: `hmacSha${bits}`,
    kind: 'mac',
    keyLength: bits / 8,
    outputLength: bits / 8,
    wasm,
    batchesInLanes: true,
    readKey: (key) => readKey(declaration, key) as RawKey,
    adapt(driver, backend) {
      const unkeyed = { ...declaration, name: `sha${bits}`, kind: 'hash', keyLength: 0 } as const;
      let hash: Driver | undefined;
      return withLongKeys(
        wrap?.(driver, backend, declaration) ?? driver,
        () => (hash ??= backend.load(unkeyed)),
      );
    },
  };
  return declaration;
}

function declareHmac(bits: number, wasm: WasmBuilds): Hmac {
  return declare(hmacDeclaration(bits, wasm, withPlatform), withTruncated);
}

/** HMAC-SHA-256 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha256 = /* @__PURE__ */ declareHmac(256, wasm256);

/** HMAC-SHA-384 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha384 = /* @__PURE__ */ declareHmac(384, wasm512);

/** HMAC-SHA-512 of RFC 2104: a standard MAC, whose key may have any length but 0. */
export const hmacSha512 = /* @__PURE__ */ declareHmac(512, wasm512);
