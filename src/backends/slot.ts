// The memory through which the addon and the Wasm modules take arguments and give digests. Its layout
// is that of native/slot.h.
//
// Slots and drivers are closures: V8 compiles their constants into a hot call, unlike a class's fields.
import { isAttached, isUint8Array, lengthOf, viewOf } from '../encoding/bytes.js';
import { outputDigest } from '../encoding/digest.js';
import { BYTES_PER_UNIT, writeUtf8 } from '../encoding/utf8.js';
import { checkText, readBytes } from '../message.js';
import type { Output } from '../types/index.js';
import { type Declaration, MAX_KEY_LENGTH, type RawKey } from './contract.js';

export const BATCH_COUNT = 1024;
/** The window is where messages go. */
export const WINDOW_SIZE = 65536;
const LONGEST_DIGEST = 64;
const LENGTHS_AT = LONGEST_DIGEST * BATCH_COUNT;
const REQUEST_AT = LENGTHS_AT + 4 * BATCH_COUNT;
/** The request and the nonce have this many bytes each. */
const FIELD_SIZE = 32;
const NONCE_AT = REQUEST_AT + FIELD_SIZE;
const KEY_AT = NONCE_AT + FIELD_SIZE;
const WINDOW_AT = KEY_AT + MAX_KEY_LENGTH;
export const SLOT_SIZE = WINDOW_AT + WINDOW_SIZE;

/** The words of a request. A call writes all that it needs, for a stack overflow may have left any. */
export enum Request {
  KeyLength,
  IsPrepared,
  MessageLength,
  WantsHex,
  AadLength,
  Decrypts,
}

export interface Slot {
  readonly digests: Uint8Array;
  /** The first of them. */
  readonly digest: Uint8Array;
  readonly lengths: Uint32Array;
  readonly request: Uint32Array;
  readonly window: Uint8Array;
  /** They go in last, when nothing can be refused any more. The call wipes them. */
  putKey(key: RawKey): void;
  putNonce(nonce: Uint8Array): void;
  /** Copies all `length` bytes of the source to the window. */
  putBytes(source: Uint8Array, length: number, at: number): void;
  /** False only if this much of the window holds no U+FFFD. */
  mayHoldReplacement(at: number, length: number): boolean;
  /** Hands the digest over, and wipes it. */
  take(output: Output | undefined): Uint8Array | string;
}

/** Less than the whole window may be used, to stay in the cache. */
export function slotIn(
  buffer: ArrayBuffer,
  offset: number,
  windowSize: number,
  outputLength: number,
  mayHoldReplacement: Slot['mayHoldReplacement'] = () => true,
): Slot {
  const bytes = new Uint8Array(buffer, offset, SLOT_SIZE);
  const words = new DataView(buffer, offset, SLOT_SIZE);
  const request = new Uint32Array(buffer, offset + REQUEST_AT, 6);
  const digest = bytes.subarray(0, outputLength);
  const digestWords = new Float64Array(buffer, offset, outputLength / 8);
  // Looking it up on an array would cost V8 half as much again.
  const { set } = Uint8Array.prototype;
  const keyBytes = bytes.subarray(KEY_AT, WINDOW_AT);

  return {
    digests: bytes.subarray(0, LENGTHS_AT),
    lengths: new Uint32Array(buffer, offset + LENGTHS_AT, BATCH_COUNT),
    digest,
    request,
    window: bytes.subarray(WINDOW_AT, WINDOW_AT + windowSize),
    putKey(key) {
      if (typeof key === 'string') {
        request[Request.KeyLength] = writeUtf8(key, keyBytes, 0);
      } else {
        set.call(bytes, key, KEY_AT);
        request[Request.KeyLength] = lengthOf(key);
      }
    },
    putNonce: (nonce) => set.call(bytes, nonce, NONCE_AT),
    putBytes(source, length, at) {
      if (length > 16) set.call(bytes, source, WINDOW_AT + at);
      else putFew(words, source, length, WINDOW_AT + at);
    },
    mayHoldReplacement,
    take(output) {
      if (typeof output === 'string') return outputDigest(digest, output);
      // A new array takes its contents for almost nothing.
      const result = output ?? new Uint8Array(digest);
      if (output !== undefined) set.call(output, digest);
      for (let i = 0; i < outputLength >> 3; i++) digestWords[i] = 0;
      return result;
    },
  };
}

/** For up to 16 bytes, this beats `set`. A turn of a loop costs V8 as much as four of them. */
function putFew(words: DataView, source: Uint8Array, length: number, at: number): void {
  if (length < 8) {
    for (let i = 0; i < length; i++) words.setUint8(at + i, source[i]);
    return;
  }
  for (let done = 0; done < length; done += 8) {
    // The last eight may overlap the first.
    const i = Math.min(done, length - 8);
    const low = source[i] | (source[i + 1] << 8) | (source[i + 2] << 16) | (source[i + 3] << 24);
    const high =
      source[i + 4] | (source[i + 5] << 8) | (source[i + 6] << 16) | (source[i + 7] << 24);
    words.setInt32(at + i, low, true);
    words.setInt32(at + i + 4, high, true);
  }
}

/** A count of bytes that the message cannot exceed in the window. */
export function sizeOf(declaration: Declaration, message: unknown): number {
  return (declaration.frames?.sizeOf ?? sizeOfData)(declaration, message);
}

/** The same for a string or bytes. */
export function sizeOfData(declaration: Declaration, data: unknown): number {
  if (typeof data === 'string') return BYTES_PER_UNIT * data.length;
  if (isUint8Array(data) && isAttached(data)) return lengthOf(data);
  return readBytes(declaration, data).length;
}

/** For one that fits by `sizeOf`. Returns its count of bytes. An error wipes the window. */
export function putMessage(
  declaration: Declaration,
  slot: Slot,
  message: unknown,
  start: number,
): number {
  return (declaration.frames?.put ?? putData)(declaration, slot, message, start);
}

/** The same for a string or bytes. */
export function putData(declaration: Declaration, slot: Slot, data: unknown, at: number): number {
  if (typeof data === 'string') return putText(declaration, slot, data, at);
  const bytes = isUint8Array(data) ? data : viewOf(readBytes(declaration, data));
  const length = lengthOf(bytes);
  slot.putBytes(bytes, length, at);
  return length;
}

/** The same for a string. */
export function putText(declaration: Declaration, slot: Slot, text: string, at: number): number {
  const { window } = slot;
  const length = writeUtf8(text, window, at);
  try {
    // Asking the string is slow. Text of one byte a unit is ASCII, and a lone surrogate leaves a U+FFFD.
    if (length !== text.length && slot.mayHoldReplacement(at, length)) checkText(declaration, text);
    return length;
  } catch (error) {
    window.fill(0);
    throw error;
  }
}
