// SHA-256 and SHA-512, which have a prepared key's shape. In the core they take a key of no bytes.
import type { Family } from '../engines/engine.js';
import type { UnkeyedHash } from '../types.js';
import { type Bound, type Declaration, publish } from './algorithm.js';
import { declare } from './registry.js';

export type Bits = 256 | 512;

function withoutKey(inner: Bound): object {
  const none = new Uint8Array(0);
  return publish(
    inner,
    (message, output) => inner(none, message, output),
    (message, tag, encoding) => inner.verify(none, message, tag, encoding),
    {
      batch: (messages: unknown, output?: unknown) => inner.batch(none, messages, output),
      async: (source: unknown, options?: unknown) => inner.async(none, source, options),
      verifyAsync: (source: unknown, tag: unknown, options?: unknown) =>
        inner.verifyAsync(none, source, tag, options),
      create: () => inner.create(none),
      destroy: () => {},
    },
    0,
  );
}

export function sha2Declaration(bits: Bits, family: Family): Declaration<'hash'> {
  return {
    name: `sha${bits}`,
    kind: 'hash',
    keyLength: 0,
    outputLength: bits / 8,
    family,
    batchesInLanes: true,
    reshape: withoutKey,
  };
}

export function declareSha2(bits: Bits, family: Family): UnkeyedHash {
  return declare(sha2Declaration(bits, family)) as unknown as UnkeyedHash;
}
