// A cipher in a Wasm instance, through whose window a long message goes in pieces. See wasm/cipher.cc.
import { type Span, spanOf, viewOf } from '../encoding/bytes.js';
import { matchesTag } from '../encoding/digest.js';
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

  const cryptLong: Engine['cryptLong'] = (decrypts, givenKey, givenNonce, aad, input, output) => {
    const [aadSpan, from, to] = [aad, input, output].map((bytes) => spanOf(bytes) as Span);
    const length = to.length - (decrypts ? 0 : TAG_LENGTH);
    const target = viewOf(to);
    // The count of bytes in the target that no tag has vouched for.
    let unverified = 0;
    // Each piece needs them again, and the output or another thread may overwrite the caller's.
    const [key, nonce] = [new Uint8Array(givenKey), new Uint8Array(givenNonce)];

    /** Leaves the tag in the slot. */
    function inPieces(isDecrypting: boolean): void {
      function take(span: Span, at: number, end: number, isLast = false): number {
        const size = Math.min(end - at, WINDOW_SIZE);
        slot.putBytes(viewOf(span, at, at + size), size, 0);
        const isAad = span === aadSpan;
        ask(slot, isDecrypting, key, nonce, isAad ? 0 : size, isAad ? size : 0);
        if (!cryptPiece(id, Number(isLast))) throw new Error(`${name}: a piece was refused`);
        return size;
      }

      restart();
      for (let at = 0; at < aadSpan.length; ) at += take(aadSpan, at, aadSpan.length);
      for (let at = 0; at < length; ) {
        const size = take(from, at, length);
        target.set(slot.digests.subarray(0, size), at);
        at += size;
        if (isDecrypting) unverified = at;
      }
      take(from, 0, 0, true);
    }

    try {
      inPieces(decrypts);
      if (!decrypts) {
        target.set(slot.digest, length);
        return true;
      }
      const isAuthentic = matchesTag(slot.digest, viewOf(from, length, length + TAG_LENGTH), 'hex');
      const isInPlace = from.buffer === to.buffer && from.offset === to.offset;
      // Encrypting again gives the ciphertext back, which another key may yet open.
      if (!isAuthentic && isInPlace) inPieces(false);
      if (isAuthentic || isInPlace) unverified = 0;
      return isAuthentic;
    } finally {
      target.fill(0, 0, unverified);
      key.fill(0);
      restart();
      wipe(digestsAt, WINDOW_SIZE);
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
