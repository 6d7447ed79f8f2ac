// Drives a cipher in the addon or in Wasm, as far as the two are alike: a short message goes through
// the slot, and so reaches the caller's memory only once it has verified.
import { lengthOf, sharesMemory } from '../encoding/bytes.js';
import type { CipherDriver } from './contract.js';
import { Request, type Slot } from './slot.js';

export const TAG_LENGTH = 16;

/** What the addon or a Wasm module does its own way. */
export interface Engine {
  readonly name: string;
  readonly slot: Slot;
  /** The most bytes of input and aad that go through the window. */
  readonly room: number;
  /** Carries out the slot's request, and leaves the output in `digests`. False if not authentic. */
  cryptWindow(): boolean;
  wipeDigests(size: number): void;
  /** For any message, into memory that no other thread sees. After false that is as the contract says. */
  cryptLong(
    decrypts: boolean,
    key: Uint8Array,
    nonce: Uint8Array,
    aad: Uint8Array,
    input: Uint8Array,
    output: Uint8Array,
  ): boolean;
}

/** Fills in a request, with the lengths of what lies in the window. */
export function ask(
  slot: Slot,
  decrypts: boolean,
  key: Uint8Array,
  nonce: Uint8Array,
  length: number,
  aadLength: number,
): void {
  const { request } = slot;
  request[Request.MessageLength] = length;
  request[Request.AadLength] = aadLength;
  request[Request.Decrypts] = decrypts ? 1 : 0;
  slot.putNonce(nonce);
  slot.putKey(key);
}

export function newResult(name: string, size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch (cause) {
    throw new RangeError(
      `${name}: the message is too long here, for no Uint8Array of ${size} bytes can be made`,
      { cause },
    );
  }
}

export function cipherDriver(engine: Engine): CipherDriver {
  const { name, slot, room, cryptWindow, wipeDigests, cryptLong } = engine;
  const { set } = Uint8Array.prototype;
  // A new view costs as much as the copy.
  let made = slot.digests;

  const inWindow: CipherDriver = (decrypts, key, nonce, aad, input, size, output) => {
    const length = decrypts ? size + TAG_LENGTH : size - TAG_LENGTH;
    const aadLength = lengthOf(aad);
    slot.putBytes(input, length, 0);
    slot.putBytes(aad, aadLength, length);
    ask(slot, decrypts, key, nonce, length, aadLength);
    if (!cryptWindow()) return undefined;
    try {
      if (made.length !== size) made = slot.digests.subarray(0, size);
      if (output === undefined) return new Uint8Array(made);
      set.call(output, made);
      return output;
    } finally {
      wipeDigests(size);
    }
  };

  const long: CipherDriver = (decrypts, key, nonce, aad, input, size, output) => {
    // Another thread would see plaintext that is not yet verified.
    const own = output === undefined || sharesMemory(output) ? newResult(name, size) : output;
    if (!cryptLong(decrypts, key, nonce, aad, input, own)) return undefined;
    if (output === undefined || output === own) return own;
    set.call(output, own);
    own.fill(0);
    return output;
  };

  return (decrypts, key, nonce, aad, input, size, output) =>
    size + lengthOf(aad) + 2 * TAG_LENGTH <= room
      ? inWindow(decrypts, key, nonce, aad, input, size, output)
      : long(decrypts, key, nonce, aad, input, size, output);
}
