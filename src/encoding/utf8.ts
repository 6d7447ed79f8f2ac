// Strings as UTF-8, in memory that the caller wipes.
import { encodeInto } from '#text';

/** Up to this many UTF-16 code units, a loop is faster than a call to the platform's encoder. */
const SHORT = 20;

/** The most bytes that one UTF-16 code unit takes. */
export const BYTES_PER_UNIT = 3;

/** Returns the count of bytes. The target must have `BYTES_PER_UNIT` bytes for each code unit. */
export function writeUtf8(text: string, target: Uint8Array, at: number): number {
  // This branch reveals no more than the count of bytes does: only ASCII takes one byte a code unit.
  if (text.length <= SHORT && writeAscii(text, target, at)) return text.length;
  return encodeInto(text, at === 0 ? target : target.subarray(at));
}

/** Returns false if the text is not ASCII. It has then written a meaningless byte for each code unit. */
export function writeAscii(text: string, target: Uint8Array, at: number): boolean {
  const { length } = text;
  let all = 0;
  for (let i = 0; i < length; i++) {
    const unit = text.charCodeAt(i);
    target[at + i] = unit;
    all |= unit;
  }
  return all < 0x80;
}

const SURROGATE = /[\ud800-\udfff]/;
/** With the flag `u`, a pair counts as one character, which is not in the range. It is slower. */
const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** As the string's method of this name, which Hermes, Safari 15 and Firefox 115 lack. */
export const isWellFormed = (text: string): boolean =>
  !(SURROGATE.test(text) && LONE_SURROGATE.test(text));

/** Returns a new array. */
export function encodeUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(BYTES_PER_UNIT * text.length);
  return bytes.subarray(0, writeUtf8(text, bytes, 0));
}

/** Returns 1 or 0, without a branch. */
export function isHighSurrogate(text: string, index: number): number {
  return (((text.charCodeAt(index) >> 10) ^ (0xd800 >> 10)) - 1) >>> 31;
}

/** The end of a piece of at most `units` code units. It splits no surrogate pair, and may be past the text. */
export function endOfPiece(text: string, start: number, units: number): number {
  const end = start + units;
  return end < text.length ? end - isHighSurrogate(text, end - 1) : end;
}
