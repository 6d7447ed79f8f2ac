// The slot: the memory through which the addon and the Wasm modules take arguments and give their output.
// Its layout is that of native/slot.h.
//
// Slots and drivers are closures: V8 compiles their constants into a hot call, unlike a class's fields.
import { lengthOf } from '../../encoding/bytes.js';
import { outputDigest } from '../../encoding/digest.js';
import { writeUtf8 } from '../../encoding/utf8.js';
import type { Output } from '../../types/index.js';
import { MAX_KEY_LENGTH, type RawKey } from '../contract.js';

export const BATCH_COUNT = 1024;
/** The window is where messages go. */
export const WINDOW_SIZE = 65536;
const MAX_OUTPUT_LENGTH = 64;
const LENGTHS_AT = MAX_OUTPUT_LENGTH * BATCH_COUNT;
const REQUEST_AT = LENGTHS_AT + 4 * BATCH_COUNT;
/** The request and the nonce have this many bytes each. */
const FIELD_SIZE = 32;
const NONCE_AT = REQUEST_AT + FIELD_SIZE;
const KEY_AT = NONCE_AT + FIELD_SIZE;
const WINDOW_AT = KEY_AT + MAX_KEY_LENGTH;
const SLACK = 32;
export const SLOT_SIZE = WINDOW_AT + WINDOW_SIZE + SLACK;

/** A call's numeric arguments. It must write all that it uses: a stack overflow may have left old ones. */
export enum Request {
  KeyLength,
  IsPrepared,
  MessageLength,
  Encoding,
  AadLength,
  Decrypts,
  CarriesNonce,
}

export interface Slot {
  /** Where a call leaves its digest, those of a batch, or a cipher's result. */
  readonly output: Uint8Array;
  /** The first digest there. */
  readonly digest: Uint8Array;
  /** Of a batch's messages. */
  readonly lengths: Uint32Array;
  readonly request: Uint32Array;
  readonly nonce: Uint8Array;
  readonly window: Uint8Array;
  /** The key and the nonce go in last, when no argument can be refused any more. The call wipes them. */
  putKey(key: RawKey): void;
  putNonce(nonce: Uint8Array): void;
  /** Copies all `length` bytes of the source to the window. */
  putBytes(source: Uint8Array, length: number, at: number): void;
  /** False only if this much of the window holds no U+FFFD. */
  mayHoldReplacement(at: number, length: number): boolean;
  /** Writes a part's length to the window, in 64 bits. */
  putLength(length: number, at: number): void;
  /** Returns the digest in the form that `output` asks for, and wipes it. */
  takeDigest(output: Output | undefined): Uint8Array | string;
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
  const request = new Uint32Array(buffer, offset + REQUEST_AT, FIELD_SIZE / 4);
  const digest = bytes.subarray(0, outputLength);
  const digestWords = new Float64Array(buffer, offset, outputLength / 8);
  // In V8, looking `set` up on the array would make a short copy 50% slower.
  const { set } = Uint8Array.prototype;
  const keyBytes = bytes.subarray(KEY_AT, WINDOW_AT);

  return {
    output: bytes.subarray(0, LENGTHS_AT),
    lengths: new Uint32Array(buffer, offset + LENGTHS_AT, BATCH_COUNT),
    digest,
    request,
    nonce: bytes.subarray(NONCE_AT, KEY_AT),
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
    putLength(length, at) {
      words.setUint32(WINDOW_AT + at, length, true);
      words.setUint32(WINDOW_AT + at + 4, 0, true);
    },
    takeDigest(output) {
      if (typeof output === 'string') return outputDigest(digest, output);
      // The constructor copies faster than a separate `set`.
      const result = output ?? new Uint8Array(digest);
      if (output !== undefined) set.call(output, digest);
      for (let i = 0; i < outputLength >> 3; i++) digestWords[i] = 0;
      return result;
    },
  };
}

/** For up to 16 bytes, this beats `set`. It is unrolled: in V8 an iteration costs as much as four bytes. */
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
