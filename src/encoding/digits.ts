// Hands the digits of hex or Base64 to a decoder, as words of four characters.
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';

/** In characters, a multiple of 4. */
const PIECE = 4096;

/** All zeros between calls. */
let scratch: { readonly bytes: Uint8Array; readonly words: DataView } | undefined;

/**
 * Decodes `size` characters, which start at the index `start` of the text. It stops at a character that is
 * not a digit, and returns its index in the piece, or else `size`.
 */
type DecodePiece = (words: DataView, size: number, start: number) => number;

/** The place in a word of the first character that is not marked with a 1. */
export const firstUnmarked = (marks: number): number => Math.clz32(marks ^ 0x01010101) >> 3;

/**
 * Decodes the first `count` characters, and fills up their last word with the digit `zero`. Returns the
 * index of the first that is not a digit, or −1.
 */
export function decodeDigits(
  text: string,
  count: number,
  zero: string,
  decode: DecodePiece,
): number {
  if (scratch === undefined) {
    const buffer = new ArrayBuffer(BYTES_PER_UNIT * PIECE);
    scratch = { bytes: new Uint8Array(buffer), words: new DataView(buffer) };
  }
  const { bytes, words } = scratch;
  for (let start = 0; start < count; start += PIECE) {
    const piece = text.slice(start, start + PIECE);
    // Up to the first character beyond ASCII, which is not a digit, each takes one byte.
    const written = writeUtf8(piece, bytes, 0);
    let size = Math.min(PIECE, count - start);
    while (size % 4 !== 0) bytes[size++] = zero.charCodeAt(0);
    const end = decode(words, size, start);
    bytes.fill(0, 0, Math.max(written, size));
    if (end < size) return start + end;
  }
  return -1;
}
