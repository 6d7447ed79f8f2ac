// Hands long messages to the platform's SHA-2, which runs on instructions that WebAssembly lacks:
// to node:crypto where there is one, and else, for `async`, to WebCrypto.
import type { Hash, Hmac } from 'node:crypto';
import { isUnshared, spanOf, viewOf } from '../encoding/bytes.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';
import { encodeUtf8, withUtf8 } from '../encoding/utf8.js';
import { checkData, readBytes } from '../message.js';
import {
  type Backend,
  destroy,
  type HashDeclaration,
  type HashDriver,
  isRaw,
  type Key,
  type Secret,
} from './contract.js';
import { sizeOfData } from './slot/message.js';
import { forEachPiece } from './slot/pieces.js';
import { WINDOW_SIZE } from './slot/slot.js';

/** From these lengths on, the platform's speed outweighs the cost of calling it. */
const MIN_FOR_NODE = 4096;
const MIN_FOR_WEB = 32_768;

/** WebCrypto copies a message, and the event loop waits meanwhile. So it gets at most this many bytes at a time. */
const MAX_IN_FLIGHT = 2 ** 24;
let inFlight = 0;

/** node:crypto takes less than 2 GiB in one call. */
const NODE_PIECE = 2 ** 30;

/** It keeps the raw key too, since the platform cannot use a prepared one. */
interface Prepared extends Secret {
  readonly raw: Uint8Array;
}

/** For the caller to wipe. */
function copyOf(key: Key): Uint8Array<ArrayBuffer> {
  if (typeof key === 'string') return encodeUtf8(key) as Uint8Array<ArrayBuffer>;
  return new Uint8Array(isRaw(key) ? key : (key as Prepared).raw);
}

/** The driver of SHA-2 or of its HMAC. */
export function loadWithPlatform(declaration: HashDeclaration, backend: Backend): HashDriver {
  const wasm = backend.loadHash(declaration);
  if (!backend.isFallback) return wasm;
  const driver: HashDriver = {
    ...wasm,
    prepare(key): Prepared {
      const { bytes } = wasm.prepare(key);
      const raw = copyOf(key);
      return { bytes, raw, release: () => raw.fill(0) };
    },
  };
  // Loading node:crypto takes milliseconds, so that waits for a long message.
  if (nodeModuleNow('node:buffer')) return withNode(driver, declaration);
  // A page that is not served securely has no `subtle`. WebCrypto's SHA-512 is no faster than ours.
  const hasWeb = globalThis.crypto?.subtle !== undefined && declaration.outputLength === 32;
  return hasWeb ? withWeb(driver, declaration) : wasm;
}

/** Node has `getBuiltinModule` from 20.16 on. In Next.js's edge runtime it is a stub that throws. */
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

function withNode(wasm: HashDriver, declaration: HashDeclaration): HashDriver {
  const name = `sha${8 * declaration.outputLength}`;
  const node: HashDriver = {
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
        if (typeof piece === 'string') withUtf8(piece, (bytes) => hash.update(bytes));
        else hash.update(piece);
      });
    },
    finish: (state) => (state as NodeState).hash.digest(),
  };

  const isLong = (message: unknown): boolean =>
    (typeof message === 'string' ? message.length : sizeOfData(declaration, message)) >=
    MIN_FOR_NODE;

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

function withWeb(wasm: HashDriver, declaration: HashDeclaration): HashDriver {
  const { subtle } = crypto;
  const hash = 'SHA-256';

  async function digestOf(key: Key, bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    if (declaration.kind === 'hash') return subtle.digest(hash, bytes);
    const raw = copyOf(key);
    const imported = await subtle
      .importKey('raw', raw, { name: 'HMAC', hash }, false, ['sign'])
      .finally(() => raw.fill(0));
    // If the buffer was transferred meanwhile, WebCrypto would treat it as empty.
    readBytes(declaration, bytes, 'source');
    return subtle.sign('HMAC', imported, bytes);
  }

  return {
    ...wasm,
    offload(key, message) {
      const span = spanOf(message);
      if (typeof span === 'string') return undefined;
      const { buffer, length } = span;
      if (length < MIN_FOR_WEB || inFlight + length > MAX_IN_FLIGHT) return undefined;
      // WebCrypto refuses these two.
      if (!isUnshared(buffer) || buffer.resizable) return undefined;
      inFlight += length;
      return digestOf(key, viewOf(span) as Uint8Array<ArrayBuffer>)
        .then((digest) => new Uint8Array(digest))
        .finally(() => (inFlight -= length));
    },
  };
}
