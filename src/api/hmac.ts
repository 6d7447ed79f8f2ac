// HMAC's keys, which may be text and of any length but 0. In the core a key is one block.
import type { Family } from '../engines/engine.js';
import type { Facts, Hmac } from '../types.js';
import { isUint8Array, lengthOf, viewOf } from '../views.js';
import { type Bound, bind, publish } from './algorithm.js';
import { readMessage } from './message.js';
import { declare } from './registry.js';
import { type Bits, sha2Declaration } from './sha2.js';
import type { Call } from './traits.js';
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';
import { illFormedError } from './well-formed.js';

/** Memory for one key as RFC 2104 pads it. It is all zeros between calls. */
class KeyBlock {
  readonly #facts: Facts;
  readonly #hash: Bound;
  readonly #none = new Uint8Array(0);
  /** A block, and room for text to run over. */
  readonly #room: Uint8Array;
  readonly #block: Uint8Array;
  readonly #digest: Uint8Array;

  constructor(facts: Facts, hash: Bound) {
    const size = 2 * facts.outputLength;
    this.#facts = facts;
    this.#hash = hash;
    this.#room = new Uint8Array(BYTES_PER_UNIT * size);
    this.#block = this.#room.subarray(0, size);
    this.#digest = this.#room.subarray(0, facts.outputLength);
  }

  /** A key that is longer than a block stands for its digest. */
  fill(key: unknown): Uint8Array {
    if (!this.#fits(key)) {
      this.wipe();
      this.#hash(this.#none, key, this.#digest);
    }
    return this.#block;
  }

  wipe(): void {
    this.#room.fill(0);
  }

  /** Copies the key in, unless it is too long. */
  #fits(key: unknown): boolean {
    const size = this.#block.length;
    if (typeof key === 'string') {
      if (key === '') throw this.#emptyError();
      const length = key.length <= size ? writeUtf8(key, this.#room, 0) : Number.POSITIVE_INFINITY;
      if (length !== key.length && !key.isWellFormed()) throw illFormedError(this.#facts, 'key');
      return length <= size;
    }
    const length = isUint8Array(key) ? lengthOf(key) : 0;
    if (length > 0) {
      if (length <= size) this.#block.set(key as Uint8Array);
      return length <= size;
    }
    const span = readMessage(this.#facts, key, 'key');
    if (span.length === 0) throw this.#emptyError();
    if (span.length <= size) this.#block.set(viewOf(span));
    return span.length <= size;
  }

  #emptyError(): RangeError {
    return new RangeError(
      `${this.#facts.name}: key must not be empty, for anyone could sign with it (is the secret unset?)`,
    );
  }
}

function withAnyKey(inner: Bound, hash: Bound): object {
  const block = new KeyBlock(inner, hash);
  // For calls that run none of the caller's code, so that no other key can take the block.
  const padding =
    (call: Call): Call =>
    (key, first, second, third) => {
      try {
        return call(block.fill(key), first, second, third);
      } finally {
        block.wipe();
      }
    };
  const copyOf = padding((padded) => (padded as Uint8Array).slice());
  // For calls that may run it.
  const withCopy = (call: Call, key: unknown, ...rest: unknown[]): unknown => {
    const own = copyOf(key) as Uint8Array;
    try {
      return call(own, ...rest);
    } finally {
      own.fill(0);
    }
  };

  return publish(
    inner,
    padding(inner),
    padding(inner.verify),
    {
      create: padding(inner.create),
      batch: (key: unknown, messages: unknown, output?: unknown) =>
        withCopy(inner.batch, key, messages, output),
      async: async (key: unknown, source: unknown, options?: unknown) =>
        withCopy(inner.async, key, source, options),
      verifyAsync: async (key: unknown, source: unknown, tag: unknown, options?: unknown) =>
        withCopy(inner.verifyAsync, key, source, tag, options),
      withKey: padding(inner.withKey),
      generateKey: inner.generateKey,
    },
    1,
  );
}

export function declareHmac(bits: Bits, family: Family): Hmac {
  return declare({
    name: `hmacSha${bits}`,
    kind: 'mac',
    keyLength: bits / 8,
    coreKeyLength: bits / 4,
    outputLength: bits / 8,
    family,
    batchesInLanes: true,
    reshape: (inner, engine) => withAnyKey(inner, bind(sha2Declaration(bits, family), engine)),
  }) as Hmac;
}
