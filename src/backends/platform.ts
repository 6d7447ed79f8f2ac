// Hands long messages to the platform's SHA-2, which runs on instructions that WebAssembly lacks:
// to node:crypto where there is one, and else, for `async`, to WebCrypto.
import type { Hash, Hmac } from 'node:crypto';
import { isUnshared, spanOf, viewOf } from '../encoding/bytes.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { checkData, readBytes } from '../message.js';
import {
  type Backend,
  type Declaration,
  type Driver,
  destroy,
  isRaw,
  type Key,
  type Secret,
} from './contract.js';
import { forEachPiece } from './pieces.js';
import { sizeOfData, WINDOW_SIZE } from './slot.js';

// The sizes here are literals, since esbuild would keep a power in every bundle.

/** From these lengths on, the platform repays the cost of calling it. */
const FOR_NODE = 0x1000;
const FOR_WEB = 0x8000;

/** WebCrypto copies a message, and the event loop waits meanwhile. It gets this much at a time. */
const MOST_IN_WEB = 0x100_0000;
let inWeb = 0;

/** node:crypto takes less than 2 GiB in one call. */
const NODE_PIECE = 0x4000_0000;

/** The platform cannot start from a prepared key. */
interface Prepared extends Secret {
  readonly raw: Uint8Array;
}

/** For the caller to wipe. */
function copyOf(key: Key): Uint8Array<ArrayBuffer> {
  if (typeof key === 'string') return encodeUtf8(key) as Uint8Array<ArrayBuffer>;
  return new Uint8Array(isRaw(key) ? key : (key as Prepared).raw);
}

/** For SHA-2 and its HMAC. */
export function withPlatform(wasm: Driver, backend: Backend, declaration: Declaration): Driver {
  if (!backend.isFallback) return wasm;
  const driver: Driver = {
    ...wasm,
    prepare(key): Prepared {
      const { bytes } = wasm.prepare(key);
      const raw = copyOf(key);
      return { bytes, raw, release: () => raw.fill(0) };
    },
  };
  // Loading node:crypto takes milliseconds, so that waits for a long message.
  if (nodeModuleNow('node:buffer')) return withNode(driver, declaration);
  // A page that is not served securely has no `subtle`. Its SHA-512 is no faster than ours.
  const hasWeb = globalThis.crypto?.subtle !== undefined && declaration.outputLength === 32;
  return hasWeb ? withWeb(driver, declaration) : wasm;
}

/** Node can give one from 20.16 on. In Next.js's edge runtime, the function is a stub that throws. */
function nodeModuleNow(name: string): object | undefined {
  try {
    return globalThis.process.getBuiltinModule(name);
  } catch {
    return undefined;
  }
}

interface NodeState extends Secret {
  readonly hash: Hash | Hmac;
}

function withNode(wasm: Driver, declaration: Declaration): Driver {
  const name = `sha${8 * declaration.outputLength}`;
  const node: Driver = {
    ...wasm,
    start(key): NodeState {
      const { createHash, createHmac } = nodeModuleNow(
        'node:crypto',
      ) as typeof import('node:crypto');
      const raw = copyOf(key);
      const hash = declaration.kind === 'hash' ? createHash(name) : createHmac(name, raw);
      // Finishing an HMAC frees its key, which OpenSSL then wipes.
      return { bytes: raw.fill(0), hash, release: () => hash.digest().fill(0) };
    },
    update(state, data) {
      const { hash } = state as NodeState;
      checkData(declaration, data, 'message');
      forEachPiece(declaration, data, NODE_PIECE, WINDOW_SIZE, (piece) => {
        // Node would leave its own copy of a string unwiped.
        const bytes = typeof piece === 'string' ? encodeUtf8(piece) : piece;
        hash.update(bytes);
        if (bytes !== piece) bytes.fill(0);
      });
    },
    finish: (state) => (state as NodeState).hash.digest(),
  };

  const isLong = (message: unknown): boolean =>
    (typeof message === 'string' ? message.length : sizeOfData(declaration, message)) >= FOR_NODE;

  function digestOf(key: Key, message: unknown): Uint8Array {
    const state = node.start(key, undefined);
    try {
      node.update(state, message);
    } catch (error) {
      destroy(state);
      throw error;
    }
    return node.finish(state, 0);
  }

  return {
    ...wasm,
    hash: (key, nonce, message, output) =>
      isLong(message)
        ? outputDigest(digestOf(key, message), output)
        : wasm.hash(key, nonce, message, output),
    verify: (key, nonce, message, tag, encoding) =>
      isLong(message)
        ? matchesTag(digestOf(key, message), tag, encoding)
        : wasm.verify(key, nonce, message, tag, encoding),
    forSources: node,
  };
}

function withWeb(wasm: Driver, declaration: Declaration): Driver {
  const { subtle } = crypto;
  const hash = 'SHA-256';

  async function digestOf(key: Key, bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    if (declaration.kind === 'hash') return subtle.digest(hash, bytes);
    const raw = copyOf(key);
    const imported = await subtle
      .importKey('raw', raw, { name: 'HMAC', hash }, false, ['sign'])
      .finally(() => raw.fill(0));
    // WebCrypto would take a buffer that was transferred meanwhile for an empty one.
    readBytes(declaration, bytes, 'source');
    return subtle.sign('HMAC', imported, bytes);
  }

  return {
    ...wasm,
    offload(key, message) {
      const span = spanOf(message);
      if (typeof span === 'string') return undefined;
      const { buffer, length } = span;
      if (length < FOR_WEB || inWeb + length > MOST_IN_WEB) return undefined;
      // WebCrypto refuses these two.
      if (!isUnshared(buffer) || buffer.resizable) return undefined;
      inWeb += length;
      return digestOf(key, viewOf(span) as Uint8Array<ArrayBuffer>)
        .then((digest) => new Uint8Array(digest))
        .finally(() => (inWeb -= length));
    },
  };
}
