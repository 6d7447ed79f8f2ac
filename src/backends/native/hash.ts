// The driver of a hash in the addon. Each of the addon's functions is one call of the C API: see
// native/addon/hash.h for whole messages, and state.h there for those in pieces.
import {
  isAttached,
  isUint8Array,
  isUnshared,
  lengthOf,
  spanOf,
  viewOf,
} from '../../encoding/bytes.js';
import { matchesTag, outputDigest } from '../../encoding/digest.js';
import { BYTES_PER_UNIT } from '../../encoding/utf8.js';
import type { Encoding } from '../../types/index.js';
import {
  destroy,
  type HashDeclaration,
  type HashDriver,
  isRaw,
  type Key,
  type Nonce,
  type Secret,
} from '../contract.js';
import { createBatch } from '../slot/batch.js';
import { putMessage, putText, sizeOf } from '../slot/message.js';
import { forEachPiece } from '../slot/pieces.js';
import { Request, slotIn, WINDOW_SIZE } from '../slot/slot.js';
import type { HashFunctions } from './addon.js';

/**
 * A new array of up to 64 bytes lives on the JavaScript heap, and moving it out for native code costs
 * more than hashing it. So messages up to this size are copied to the slot. At this size the two ways take
 * about the same time.
 */
const COPY_LIMIT = 256;
/** The most code units of a text that is sure to fit in the window. */
const TEXT_PIECE = Math.floor(WINDOW_SIZE / BYTES_PER_UNIT);
/** Beyond this many bytes, searching text for U+FFFD is faster than checking its string in Node 20. */
const SEARCH_LIMIT = 512;
/** Up to this many bytes, copying a message's parts costs less than a state and a call for each. */
const PARTS_COPY_LIMIT = 16_384;
/** A buffer can be longer than any Uint8Array, so it is taken in pieces of this many bytes. */
const BUFFER_PIECE = 2 ** 30;
/** Spare bytes in a state, so that it seldom has to move to a larger array. */
const HEADROOM = 512;
/** Equals BRWHASH_MIN_SHARED_LENGTH. */
const MIN_PARALLEL_LENGTH = 2 ** 21;

/** The form of a digest: text in an encoding, or else bytes in the slot. */
type Form = Encoding | undefined;

/** As `Encoding` in native/slot.h. */
const numberOf = (form: Form): number =>
  form === undefined ? 0 : form === 'hex' ? 1 : form === 'base64' ? 2 : 3;

/** It keeps its buffer, which the addon finds twice as fast as an array. The getter `buffer` is slow. */
interface Prepared extends Secret {
  readonly buffer: ArrayBuffer;
}

export function nativeHash(
  declaration: HashDeclaration,
  functions: HashFunctions,
  memory: ArrayBuffer,
): HashDriver {
  const { hashWindow, hashArray, hashBuffer, updateArray, updateWindow } = functions;
  const slot = slotIn(
    memory,
    0,
    WINDOW_SIZE,
    declaration.outputLength,
    (at, length) =>
      length <= SEARCH_LIMIT || functions.holdsReplacement(memory, at, length) !== undefined,
  );
  const { request, digest } = slot;
  // Reused to avoid an allocation. Between calls it holds none of the caller's buffers.
  const span = { buffer: memory as ArrayBufferLike, offset: 0, length: 0 };
  const firstSize = Math.min(functions.minStateSize + HEADROOM, functions.maxStateSize);
  // The wiped array of the last finished state, for reuse. A new one costs more than hashing a short message.
  let spare: Uint8Array | undefined;

  /** A raw key goes in the slot. A prepared key is not copied: this returns its buffer. */
  function writeRequest(key: Key, nonce: Nonce, form: Form): ArrayBuffer | undefined {
    const raw = isRaw(key);
    request[Request.IsPrepared] = raw ? 0 : 1;
    request[Request.Encoding] = numberOf(form);
    if (nonce !== undefined) slot.putNonce(nonce);
    if (!raw) return (key as Prepared).buffer;
    slot.putKey(key);
    return undefined;
  }

  /** Returns the text, which the addon encodes faster than JavaScript, or leaves the digest in the slot. */
  function hashInSlot(key: Key, nonce: Nonce, message: unknown, form: Form): unknown {
    if (typeof message === 'string') return hashText(key, nonce, message, form);
    // The common case comes first: a Uint8Array that is neither empty nor detached.
    const length = isUint8Array(message) ? lengthOf(message) : 0;
    if (length === 0) return hashOther(key, nonce, message, form);
    const prepared = writeRequest(key, nonce, form);
    if (length > COPY_LIMIT) return hashArray(memory, prepared, message as Uint8Array);
    slot.putBytes(message as Uint8Array, length, 0);
    request[Request.MessageLength] = length;
    return hashWindow(memory, prepared);
  }

  function hashText(key: Key, nonce: Nonce, text: string, form: Form): unknown {
    if (text.length > TEXT_PIECE) return hashLong(key, nonce, text, form);
    request[Request.MessageLength] = putText(declaration, slot, text, 0);
    return hashWindow(memory, writeRequest(key, nonce, form));
  }

  function hashOther(key: Key, nonce: Nonce, message: unknown, form: Form): unknown {
    if (isUint8Array(message) && isAttached(message)) return hashText(key, nonce, '', form);
    if (declaration.parts) {
      if (sizeOf(declaration, message) <= PARTS_COPY_LIMIT) {
        request[Request.MessageLength] = putMessage(declaration, slot, message, 0);
        return hashWindow(memory, writeRequest(key, nonce, form));
      }
    } else if (spanOf(message, span) === span) {
      const { buffer, offset, length } = span;
      span.buffer = memory;
      if (isUnshared(buffer))
        return hashBuffer(memory, writeRequest(key, nonce, form), buffer, offset, length);
      // Before Node 24.9, Node-API reads shared memory only through an array.
      if (length <= BUFFER_PIECE)
        return hashInSlot(key, nonce, viewOf({ buffer, offset, length }), form);
    }
    return hashLong(key, nonce, message, form);
  }

  function hashLong(key: Key, nonce: Nonce, message: unknown, form: Form): unknown {
    const parts = declaration.parts ? (message as unknown[]) : [message];
    const state = driver.start(key, nonce);
    try {
      for (const [i, part] of parts.entries()) {
        if (i > 0) driver.next(state);
        driver.update(state, part);
      }
    } catch (error) {
      destroy(state);
      throw error;
    }
    driver.finish(state, 0);
    return form && outputDigest(digest, form);
  }

  function updateWhole(state: Secret, data: Uint8Array | string): void {
    const isText = typeof data === 'string';
    if (isText) request[Request.MessageLength] = putText(declaration, slot, data, 0);
    const { bytes } = state;
    // Read first: a getter that overflowed the stack afterwards would make a finished update look failed.
    const capacity = bytes.length;
    const needed = isText ? updateWindow(memory, bytes) : updateArray(memory, bytes, data);
    if (needed <= capacity) return;
    grow(state, needed + HEADROOM);
    updateWhole(state, data);
  }

  function updateOther(state: Secret, data: unknown): void {
    const found = spanOf(data);
    if (typeof found === 'object' && found.length <= BUFFER_PIECE) {
      updateWhole(state, viewOf(found));
      return;
    }
    // Several pieces go into a copy, so that the state stays as it was if a later one is refused.
    const draft: Secret = { bytes: state.bytes.slice() };
    try {
      forEachPiece(declaration, data, BUFFER_PIECE, TEXT_PIECE, (piece) =>
        updateWhole(draft, piece),
      );
      [state.bytes, draft.bytes] = [draft.bytes, state.bytes];
    } finally {
      draft.bytes.fill(0);
    }
  }

  const driver: HashDriver = {
    hash(key, nonce, message, output) {
      if (typeof output === 'string') return hashInSlot(key, nonce, message, output) as string;
      hashInSlot(key, nonce, message, undefined);
      return slot.takeDigest(output);
    },

    verify(key, nonce, message, tag, encoding) {
      hashInSlot(key, nonce, message, undefined);
      return matchesTag(digest, tag, encoding);
    },

    batch: createBatch(
      declaration,
      slot,
      (key, count) => functions.batch(memory, writeRequest(key, undefined, undefined), count),
      (key, message) => hashInSlot(key, undefined, message, undefined),
    ),

    prepare(key): Prepared {
      const buffer = new ArrayBuffer(functions.preparedSize);
      functions.prepare(memory, writeRequest(key, undefined, undefined), buffer);
      return { bytes: new Uint8Array(buffer), buffer };
    },

    start(key, nonce) {
      const bytes = spare ?? new Uint8Array(firstSize);
      spare = undefined;
      functions.start(memory, writeRequest(key, nonce, undefined), bytes);
      return { bytes };
    },

    update(state, data) {
      const isWhole =
        typeof data === 'string'
          ? data.length <= TEXT_PIECE
          : isUint8Array(data) && isAttached(data);
      if (isWhole) updateWhole(state, data as Uint8Array | string);
      else updateOther(state, data);
    },

    next(state) {
      // Ending a part may need a larger state. An empty update grows it.
      updateWhole(state, '');
      functions.next(state.bytes);
    },

    finish({ bytes }, spareBits) {
      functions.finish(bytes, spareBits, digest);
      spare = bytes;
      return digest;
    },

    updateParallel(state, data, microseconds) {
      const { share, shareFile, maxStateSize } = functions;
      if (!share || !shareFile || (isUint8Array(data) && data.length < MIN_PARALLEL_LENGTH))
        return 0;
      if (state.bytes.length < maxStateSize) grow(state, maxStateSize);
      if (isUint8Array(data)) return share(state.bytes, microseconds, 0, data);
      const { descriptor, device, inode, position } = data;
      return shareFile(state.bytes, microseconds, 0, descriptor, device, inode, position);
    },
  };
  return driver;
}

function grow(state: Secret, size: number): void {
  const old = state.bytes;
  const larger = new Uint8Array(size);
  larger.set(old);
  state.bytes = larger;
  old.fill(0);
}
