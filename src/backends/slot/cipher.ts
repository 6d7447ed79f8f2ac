// The driver of a cipher, for the addon and for Wasm alike. A short message is copied through the slot,
// and a long one stays in its arrays.
import { allocate, lengthOf, sharesMemory } from '../../encoding/bytes.js';
import type { CipherDeclaration, CipherDriver } from '../contract.js';
import { Request, type Slot } from './slot.js';

/**
 * The two calls into C, which are brwhash_encrypt or brwhash_decrypt as the slot's request says. Each
 * returns false if the tag is wrong. The output then holds zeros or, if it is the input, the ciphertext.
 */
export interface CipherBinding {
  readonly slot: Slot;
  /** The most bytes of input, aad and tag that are copied through the slot. */
  readonly copyLimit: number;
  /** The input and then the aad are in the slot's window. The result goes in its output. */
  cryptWindow(): boolean;
  cryptArrays(aad: Uint8Array, input: Uint8Array, output: Uint8Array): boolean;
  wipeOutput(size: number): void;
}

export function cipherDriver(
  { name, tagLength }: CipherDeclaration,
  { slot, copyLimit, cryptWindow, cryptArrays, wipeOutput }: CipherBinding,
): CipherDriver {
  const { request } = slot;
  const { set } = Uint8Array.prototype;
  // The last result's view is reused, since making one costs as much as the copy.
  let result = slot.output;

  function writeRequest(decrypts: boolean, key: Uint8Array, nonce: Uint8Array): void {
    request[Request.Decrypts] = decrypts ? 1 : 0;
    slot.putNonce(nonce);
    slot.putKey(key);
  }

  function takeResult(size: number, output: Uint8Array | undefined): Uint8Array {
    try {
      if (result.length !== size) result = slot.output.subarray(0, size);
      if (output === undefined) return new Uint8Array(result);
      set.call(output, result);
      return output;
    } finally {
      wipeOutput(size);
    }
  }

  const crypt =
    (decrypts: boolean): CipherDriver['decrypt'] =>
    (key, nonce, aad, input, output) => {
      const aadLength = lengthOf(aad);
      // A given output decides the size, since another thread may have grown a shared input.
      const growth = decrypts ? -tagLength : tagLength;
      const size = output === undefined ? lengthOf(input) + growth : lengthOf(output);
      const length = size - growth;

      if (length + aadLength + tagLength <= copyLimit) {
        slot.putBytes(input, length, 0);
        slot.putBytes(aad, aadLength, length);
        request[Request.MessageLength] = length;
        request[Request.AadLength] = aadLength;
        writeRequest(decrypts, key, nonce);
        return cryptWindow() ? takeResult(size, output) : undefined;
      }

      // In shared memory, another thread would see plaintext that is not yet verified.
      const target = output === undefined || sharesMemory(output) ? allocate(name, size) : output;
      writeRequest(decrypts, key, nonce);
      if (!cryptArrays(aad, input, target)) return undefined;
      if (output === undefined || output === target) return target;
      set.call(output, target);
      target.fill(0);
      return output;
    };

  return { encrypt: crypt(false) as CipherDriver['encrypt'], decrypt: crypt(true) };
}
