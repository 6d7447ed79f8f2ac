// The driver of a cipher, for the addon and for Wasm alike. A short message is copied through the slot,
// and a long one stays in its arrays.
import { allocate, lengthOf, sharesMemory } from '../../encoding/bytes.js';
import { mostBytesOf, withUtf8, writeUtf8 } from '../../encoding/utf8.js';
import type {
  CipherData,
  CipherDeclaration,
  CipherDriver,
  CipherOutput,
  Nonce,
} from '../contract.js';
import { Request, type Slot, WINDOW_SIZE } from './slot.js';

/**
 * The two calls into C, which are brwhash_encrypt or brwhash_decrypt as the slot's request says. Each
 * returns false if the tag is wrong. The output then holds zeros or, if it is the input, the ciphertext.
 */
export interface CipherBinding {
  readonly slot: Slot;
  /** The most bytes that are worth copying through the slot, from one given array to another. */
  readonly copyLimit: number;
  /** Puts a random nonce in the slot. */
  drawNonce(): void;
  /** The input and then the aad are in the slot's window. The result goes in its output. */
  cryptWindow(): boolean;
  cryptArrays(aad: Uint8Array, input: Uint8Array, output: Uint8Array): boolean;
  wipeOutput(size: number): void;
}

/** The same for a new array, which is faster to make as a copy than to zero and then fill. */
const NEW_ARRAY_LIMIT = 4096;

type Crypt = CipherDriver['decrypt'];
type Result = ReturnType<Crypt>;

export function cipherDriver(
  { name, nonceLength, tagLength }: CipherDeclaration,
  { slot, copyLimit, drawNonce, cryptWindow, cryptArrays, wipeOutput }: CipherBinding,
): CipherDriver {
  const { request } = slot;
  const { set } = Uint8Array.prototype;
  const newArrayLimit = Math.max(copyLimit, NEW_ARRAY_LIMIT);
  // The last result's view is reused, since making one costs as much as the copy.
  let result = slot.output;

  function writeRequest(decrypts: boolean, key: Uint8Array, nonce: Nonce): void {
    request[Request.Decrypts] = decrypts ? 1 : 0;
    request[Request.CarriesNonce] = nonce === undefined ? 1 : 0;
    if (nonce !== undefined) slot.putNonce(nonce);
    slot.putKey(key);
  }

  /** `most` is the length of bytes, and a bound for text. Returns the length. */
  function put(data: CipherData, most: number, at: number): number {
    if (typeof data === 'string') return writeUtf8(data, slot.window, at);
    slot.putBytes(data, most, at);
    return most;
  }

  function deliver(bytes: Uint8Array, output: NonNullable<CipherOutput>): Result {
    if (typeof output === 'function') return output(bytes);
    set.call(output, bytes);
    return output;
  }

  function takeResult(size: number, output: CipherOutput): Result {
    try {
      if (result.length !== size) result = slot.output.subarray(0, size);
      return output === undefined ? new Uint8Array(result) : deliver(result, output);
    } finally {
      wipeOutput(size);
    }
  }

  /** The most bytes of input, aad, nonce and tag that go through the slot. */
  function limitFor(input: CipherData, output: CipherOutput): number {
    // Text has to be copied in any case.
    if (typeof input === 'string' || typeof output === 'function') return WINDOW_SIZE;
    return output === undefined ? newArrayLimit : copyLimit;
  }

  const overheadOf = (nonce: Nonce): number => tagLength + (nonce === undefined ? nonceLength : 0);

  function callFor(decrypts: boolean): Crypt {
    const growthOf = (nonce: Nonce): number => (decrypts ? -overheadOf(nonce) : overheadOf(nonce));

    const cryptLong: Crypt = (key, nonce, aad, input, output) => {
      if (typeof input === 'string')
        return withUtf8(input, (bytes) => cryptLong(key, nonce, aad, bytes, output));
      if (typeof aad === 'string')
        return withUtf8(aad, (bytes) => cryptLong(key, nonce, bytes, input, output));
      const size =
        typeof output === 'object' ? lengthOf(output) : lengthOf(input) + growthOf(nonce);
      // In shared memory, another thread would see plaintext that is not yet verified.
      const target =
        typeof output === 'object' && !sharesMemory(output) ? output : allocate(name, size);
      writeRequest(decrypts, key, nonce);
      if (!cryptArrays(aad, input, target)) return undefined;
      if (output === undefined || output === target) return target;
      try {
        return deliver(target, output);
      } finally {
        target.fill(0);
      }
    };

    return (key, nonce, aad, input, output) => {
      if (nonce === undefined && !decrypts) drawNonce();
      const growth = growthOf(nonce);
      // A given output decides the length, since another thread may have grown a shared input.
      const most = typeof output === 'object' ? lengthOf(output) - growth : mostBytesOf(input);
      const mostAad = mostBytesOf(aad);
      if (most + mostAad + overheadOf(nonce) > limitFor(input, output))
        return cryptLong(key, nonce, aad, input, output);

      const length = put(input, most, 0);
      request[Request.MessageLength] = length;
      request[Request.AadLength] = put(aad, mostAad, length);
      writeRequest(decrypts, key, nonce);
      return cryptWindow() ? takeResult(length + growth, output) : undefined;
    };
  }

  return { encrypt: callFor(false), decrypt: callFor(true) };
}
