// A cipher in a Wasm instance, through whose window a long message goes in pieces. See wasm/cipher.cc.
import { lengthOf, type Span, spanOf, viewOf } from '../encoding/bytes.js';
import { matches } from '../encoding/digest.js';
import { ask, cipherDriver, type Engine, TAG_LENGTH } from './cipher.js';
import type { CipherDriver } from './contract.js';
import { slotIn, WINDOW_SIZE } from './slot.js';
import { type CommonExports, find } from './wasm.js';

/** `id` is the address of a brwhash_cipher. A result of 0 is a failure. */
interface Exports extends CommonExports {
  crypt(id: number): number;
  restart(): void;
  cryptPiece(id: number, isLast: number): number;
}

export function wasmCipher(name: string, exports: CommonExports): CipherDriver {
  const { crypt, restart, cryptPiece, wipe, memory } = exports as Exports;
  const id = find(name, exports);
  const slot = slotIn(memory.buffer, exports.slot(), WINDOW_SIZE, TAG_LENGTH);
  const digestsAt = slot.digests.byteOffset;

  /** Leaves the tag in the slot. */
  function inPieces(
    decrypts: boolean,
    [key, nonce]: Uint8Array[],
    aad: Span,
    text: Span,
    output: Span,
  ): void {
    function take(span: Span, at: number, isAad: boolean, isLast = false): number {
      const size = Math.min(span.length - at, WINDOW_SIZE);
      slot.putBytes(viewOf(span, at, at + size), size, 0);
      ask(slot, decrypts, key, nonce, isAad ? 0 : size, isAad ? size : 0);
      if (!cryptPiece(id, Number(isLast))) throw new Error(`${name}: a piece was refused`);
      return size;
    }

    restart();
    for (let at = 0; at < aad.length; ) at += take(aad, at, true);
    for (let at = 0; at < text.length; ) {
      const size = take(text, at, false);
      viewOf(output, at, at + size).set(slot.digests.subarray(0, size));
      at += size;
    }
    take(text, text.length, false, true);
  }

  const cryptLong: Engine['cryptLong'] = (decrypts, key, nonce, aad, input, output) => {
    // Each piece needs them again, and the output or another thread may overwrite the caller's.
    const copies = [new Uint8Array(key), new Uint8Array(nonce)];
    const [aadSpan, from, to] = [aad, input, output].map((bytes) => spanOf(bytes) as Span);
    const length = lengthOf(output) - (decrypts ? 0 : TAG_LENGTH);
    const text = { ...from, length };
    try {
      inPieces(decrypts, copies, aadSpan, text, to);
      if (!decrypts) {
        viewOf(to, length).set(slot.digest);
        return true;
      }
      if (matches(slot.digest, viewOf(from, length, length + TAG_LENGTH), 'hex')) return true;
      // Encrypting again gives the ciphertext back, which another key may yet open.
      if (from.buffer === to.buffer && from.offset === to.offset) {
        inPieces(false, copies, { ...aadSpan, length: 0 }, to, to);
      } else {
        viewOf(to).fill(0);
      }
      return false;
    } finally {
      restart();
      wipe(digestsAt, WINDOW_SIZE);
      copies[0].fill(0);
    }
  };

  return cipherDriver({
    name,
    slot,
    room: WINDOW_SIZE,
    cryptWindow: () => crypt(id) !== 0,
    wipeDigests: (size) => wipe(digestsAt, size),
    cryptLong,
  });
}
