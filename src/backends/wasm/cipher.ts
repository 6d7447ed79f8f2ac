// A cipher in a Wasm instance. The module's memory never grows, so it calls back here to read and write a
// long message in pieces. See wasm/cipher.cc.
import { type Span, spanOf, viewOf } from '../../encoding/bytes.js';
import { fillRandom } from '../../encoding/random.js';
import type { CipherDeclaration, CipherDriver } from '../contract.js';
import { cipherDriver } from '../slot/cipher.js';
import { Request, SLOT_SIZE, type Slot, slotIn, WINDOW_SIZE } from '../slot/slot.js';
import { type CommonExports, find, type Status, statusError } from './exports.js';

export interface CipherExports extends CommonExports {
  cryptWindow(id: number): Status;
  cryptArrays(id: number, isInPlace: number): Status;
}

/** Equals BRWHASH_NOT_AUTHENTIC. */
const NOT_AUTHENTIC = 9;

/** A long message on its way through a module. */
interface Transfer {
  readonly slot: Slot;
  /** In the order of `Array` in wasm/cipher.cc. */
  readonly arrays: readonly [
    aad: Uint8Array,
    input: Uint8Array,
    output: Uint8Array,
    tag: Uint8Array,
  ];
  /** The count of bytes in the output that have been written. */
  written: number;
}

/** Set for the length of one call, during which no other code runs. */
let current: Transfer | undefined;

function pieceOf({ arrays }: Transfer, array: number, index: number): Uint8Array {
  return arrays[array].subarray(index * WINDOW_SIZE, (index + 1) * WINDOW_SIZE);
}

export const CIPHER_IMPORTS = {
  arrays: {
    read(array: number, index: number): number {
      const transfer = current as Transfer;
      const piece = pieceOf(transfer, array, index);
      transfer.slot.window.set(piece);
      return piece.length;
    },
    write(array: number, index: number): number {
      const transfer = current as Transfer;
      const piece = pieceOf(transfer, array, index);
      piece.set(transfer.slot.output.subarray(0, piece.length));
      transfer.written += piece.length;
      return piece.length;
    },
  },
};

export function wasmCipher(declaration: CipherDeclaration, wasm: CipherExports): CipherDriver {
  const { name, nonceLength, tagLength } = declaration;
  const { cryptWindow, wipe } = wasm;
  const id = find(name, wasm);
  const slot = slotIn(wasm.memory.buffer, wasm.slot(), WINDOW_SIZE, 0);
  const slotBytes = new Uint8Array(wasm.memory.buffer, wasm.slot(), SLOT_SIZE);
  const nonce = slot.nonce.subarray(0, nonceLength);
  const outputAt = slot.output.byteOffset;

  function isAuthentic(status: Status): boolean {
    if (status !== 0 && status !== NOT_AUTHENTIC) throw statusError(name, wasm, status);
    return status === 0;
  }

  function cryptArrays(
    ...given: [aad: Uint8Array, input: Uint8Array, output: Uint8Array]
  ): boolean {
    const decrypts = slot.request[Request.Decrypts] === 1;
    const spans = given.map((bytes) => spanOf(bytes) as Span);
    if (slot.request[Request.CarriesNonce] === 1) {
      const at = decrypts ? 1 : 2;
      const front = viewOf(spans[at], 0, nonceLength);
      if (decrypts) nonce.set(front);
      else front.set(nonce);
      spans[at] = spanOf(viewOf(spans[at], nonceLength)) as Span;
    }
    const [aad, input, output] = spans;
    const length = output.length - (decrypts ? 0 : tagLength);
    const tag = viewOf(decrypts ? input : output, length, length + tagLength);
    const target = viewOf(output, 0, length);
    const transfer: Transfer = {
      slot,
      arrays: [viewOf(aad), viewOf(input, 0, length), target, tag],
      written: 0,
    };
    const isInPlace = input.buffer === output.buffer && input.offset === output.offset;
    current = transfer;
    try {
      return isAuthentic(wasm.cryptArrays(id, Number(isInPlace)));
    } catch (error) {
      // A stack overflow stopped the module before it could check the tag or wipe the slot.
      if (decrypts) target.fill(0, 0, transfer.written);
      slotBytes.fill(0);
      throw error;
    } finally {
      current = undefined;
    }
  }

  return cipherDriver(declaration, {
    slot,
    copyLimit: WINDOW_SIZE,
    drawNonce: () => fillRandom(nonce),
    cryptWindow: () => isAuthentic(cryptWindow(id)),
    cryptArrays,
    wipeOutput: (size) => wipe(outputAt, size),
  });
}
