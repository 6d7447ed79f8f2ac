// Drives one algorithm in the addon. Each of the binding's functions makes one call of the C API. The
// four `hash…` are `hash` in native/addon/hash.h, and those that take a state are in pieces.h there.
import {
  isAttached,
  isUint8Array,
  isUnshared,
  lengthOf,
  spanOf,
  viewOf,
} from '../encoding/bytes.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';
import { writeAscii } from '../encoding/utf8.js';
import { checkData, checkText } from '../message.js';
import type { Binding } from './addon.js';
import {
  type Declaration,
  type Driver,
  isRaw,
  type Key,
  type Nonce,
  type Secret,
} from './contract.js';
import { batchOn } from './packing.js';
import { forEachPiece } from './pieces.js';
import { putMessage, Request, SLOT_SIZE, sizeOf, slotIn, WINDOW_SIZE } from './slot.js';

/**
 * A new array of up to 64 bytes lives on the JavaScript heap, and moving it out for native code costs
 * more than hashing it. So messages up to this size are copied to the slot: by then the copy is too
 * small a part of the call to make a step in its time.
 */
const COPIED = 256;
/** Up to this many characters, a loop in JavaScript is faster than the addon's reading of a string. */
const SHORT_TEXT = 8;
/** Up to here, copying a message's parts costs less than a state and a call for each. */
const WORTH_FRAMING = 16_384;
/** A buffer can be longer than any Uint8Array, so it is taken in pieces of this many bytes. */
const BUFFER_PIECE = 2 ** 30;
/** Spare bytes in a state, so that it seldom has to move to a larger array. */
const HEADROOM = 512;
/** Equals BRWHASH_MIN_SHARED_LENGTH. */
const FEWEST_SHARED = 2 ** 21;

/** The addon finds a buffer in half the time of an array, and an array's `buffer` is a slow getter. */
interface Prepared extends Secret {
  readonly buffer: ArrayBuffer;
}

/** A slot, and behind it room for a string's UTF-16 units. Equals AddonSlot in native/addon/call.h. */
export function newSlotMemory(): ArrayBuffer {
  return new ArrayBuffer(SLOT_SIZE + 64 + 2 * (WINDOW_SIZE + 32));
}

/** All drivers may share the memory. */
export function nativeDriver(
  declaration: Declaration,
  binding: Binding,
  memory: ArrayBuffer,
): Driver {
  const { hashWindow, hashArray, hashString, hashBuffer, updateArray, updateString } = binding;
  const slot = slotIn(memory, 0, WINDOW_SIZE, declaration.outputLength);
  const { request, digest } = slot;
  // Spares a call the making of a span. Between calls it holds on to no buffer of the caller's.
  const span = { buffer: memory as ArrayBufferLike, offset: 0, length: 0 };
  const firstSize = Math.min(binding.minStateSize + HEADROOM, binding.maxStateSize);
  // The wiped array of a finished state. A new one costs more than hashing a short message.
  let spare: Uint8Array | undefined;

  /** Fills in the rest of a request. Returns the buffer of a prepared key, which stays where it is. */
  function ask(key: Key, nonce: Nonce, wantsHex: boolean): ArrayBuffer | undefined {
    const raw = isRaw(key);
    request[Request.IsPrepared] = raw ? 0 : 1;
    request[Request.WantsHex] = wantsHex ? 1 : 0;
    if (nonce !== undefined) slot.putNonce(nonce);
    if (!raw) return (key as Prepared).buffer;
    slot.putKey(key);
    return undefined;
  }

  /** Returns the hex, which the addon spells faster than JavaScript, or leaves the digest in the slot. */
  function hashInSlot(key: Key, nonce: Nonce, message: unknown, wantsHex: boolean): unknown {
    if (typeof message === 'string') return hashText(key, nonce, message, wantsHex);
    // The common case comes first: a Uint8Array that is neither empty nor detached.
    const length = isUint8Array(message) ? lengthOf(message) : 0;
    if (length === 0) return hashOther(key, nonce, message, wantsHex);
    const prepared = ask(key, nonce, wantsHex);
    if (length > COPIED) return hashArray(memory, prepared, message as Uint8Array);
    slot.putBytes(message as Uint8Array, length, 0);
    request[Request.MessageLength] = length;
    return hashWindow(memory, prepared);
  }

  function hashText(key: Key, nonce: Nonce, text: string, wantsHex: boolean): unknown {
    const { length } = text;
    if (length > WINDOW_SIZE) return hashLong(key, nonce, text, wantsHex);
    const prepared = ask(key, nonce, wantsHex);
    // Text that is not ASCII overwrites what the loop left.
    if (length <= SHORT_TEXT && writeAscii(text, slot.window, 0)) {
      request[Request.MessageLength] = length;
      return hashWindow(memory, prepared);
    }
    try {
      return hashString(memory, prepared, text);
    } catch (error) {
      checkText(declaration, text);
      throw error;
    }
  }

  function hashOther(key: Key, nonce: Nonce, message: unknown, wantsHex: boolean): unknown {
    if (isUint8Array(message) && isAttached(message)) return hashText(key, nonce, '', wantsHex);
    if (declaration.frames) {
      if (sizeOf(declaration, message) <= WORTH_FRAMING) {
        request[Request.MessageLength] = putMessage(declaration, slot, message, 0);
        return hashWindow(memory, ask(key, nonce, wantsHex));
      }
    } else if (spanOf(message, span) === span) {
      const { buffer, offset, length } = span;
      span.buffer = memory;
      if (isUnshared(buffer))
        return hashBuffer(memory, ask(key, nonce, wantsHex), buffer, offset, length);
      // Before Node 24.9, Node-API reads shared memory only through an array.
      if (length <= BUFFER_PIECE)
        return hashInSlot(key, nonce, viewOf({ buffer, offset, length }), wantsHex);
    }
    return hashLong(key, nonce, message, wantsHex);
  }

  function hashLong(key: Key, nonce: Nonce, message: unknown, wantsHex: boolean): unknown {
    const parts = declaration.frames ? (message as unknown[]) : [message];
    for (const part of parts) checkData(declaration, part, 'message');
    const state = driver.start(key, nonce);
    for (const [i, part] of parts.entries()) {
      if (i > 0) driver.next(state);
      driver.update(state, part);
    }
    driver.finish(state, 0);
    return wantsHex ? outputDigest(digest, 'hex') : undefined;
  }

  function updateWhole(state: Secret, data: Uint8Array | string): void {
    const { bytes } = state;
    const needed =
      typeof data === 'string'
        ? updateString(memory, bytes, data)
        : updateArray(memory, bytes, data);
    if (needed <= bytes.length) return;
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
      forEachPiece(declaration, data, BUFFER_PIECE, WINDOW_SIZE, (piece) =>
        updateWhole(draft, piece),
      );
      [state.bytes, draft.bytes] = [draft.bytes, state.bytes];
    } finally {
      draft.bytes.fill(0);
    }
  }

  const driver: Driver = {
    hash(key, nonce, message, output) {
      const wantsHex = typeof output === 'string' && output === 'hex';
      const hex = hashInSlot(key, nonce, message, wantsHex);
      return wantsHex ? (hex as string) : slot.take(output);
    },

    verify(key, nonce, message, tag, encoding) {
      hashInSlot(key, nonce, message, false);
      return matchesTag(digest, tag, encoding);
    },

    batch: batchOn(
      declaration,
      slot,
      (key, count) => binding.batch(memory, ask(key, undefined, false), count),
      (key, message) => hashInSlot(key, undefined, message, false),
    ),

    prepare(key): Prepared {
      const buffer = new ArrayBuffer(binding.preparedSize);
      binding.prepare(memory, ask(key, undefined, false), buffer);
      return { bytes: new Uint8Array(buffer), buffer };
    },

    start(key, nonce) {
      const bytes = spare ?? new Uint8Array(firstSize);
      spare = undefined;
      binding.start(memory, ask(key, nonce, false), bytes);
      return { bytes };
    },

    update(state, data) {
      const isWhole =
        typeof data === 'string'
          ? data.length <= WINDOW_SIZE
          : isUint8Array(data) && isAttached(data);
      if (isWhole) updateWhole(state, data as Uint8Array | string);
      else updateOther(state, data);
    },

    next(state) {
      // Ending a part may need room, which an empty update makes.
      updateWhole(state, '');
      binding.next(state.bytes);
    },

    finish({ bytes }, spareBits) {
      binding.finish(bytes, spareBits, digest);
      spare = bytes;
      return digest;
    },

    updateParallel(state, data, microseconds) {
      const { share, shareFile, maxStateSize } = binding;
      if (!share || !shareFile || (isUint8Array(data) && data.length < FEWEST_SHARED)) return 0;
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
