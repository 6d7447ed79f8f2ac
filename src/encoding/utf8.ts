// Strings as UTF-8, in memory that the caller wipes.
import { decodeUtf8, encodeInto, SHORT_TEXT } from '#text';
import { lengthOf } from './bytes.js';

export { isWellFormed } from '#text';
export { toBinaryString } from '../hosts/text/binary-string.js';

/** The most bytes that one UTF-16 code unit takes. */
export const BYTES_PER_UNIT = 3;

/** The length of bytes, and a bound for that of a text's UTF-8. */
export const mostBytesOf = (data: string | Uint8Array): number =>
  typeof data === 'string' ? BYTES_PER_UNIT * data.length : lengthOf(data);

/**
 * Returns the count of bytes. The target must have `BYTES_PER_UNIT` bytes for each code unit. A lone
 * surrogate becomes U+FFFD.
 */
export function writeUtf8(text: string, target: Uint8Array, at: number): number {
  if (text.length > SHORT_TEXT) {
    // Bun 1.2 would drop a high surrogate at the end.
    const whole = isHighSurrogate(text, text.length - 1) ? `${text.slice(0, -1)}\ufffd` : text;
    return encodeInto(whole, at === 0 ? target : target.subarray(at));
  }
  // This branch reveals no more than the count of bytes does: only ASCII takes one byte a code unit.
  return writeAscii(text, target, at) ? text.length : writeCodePoints(text, target, at);
}

function writeCodePoints(text: string, target: Uint8Array, at: number): number {
  let end = at;
  for (let i = 0; i < text.length; i++) {
    let point = text.charCodeAt(i);
    if (point < 0x80) {
      target[end++] = point;
      continue;
    }
    if (point >> 11 === 0xd800 >> 11) {
      // Not `codePointAt`: once optimised, that of Node 24 and 26 reads past the end of a slice.
      const next = i + 1 < text.length ? text.charCodeAt(i + 1) : 0;
      const isPair = point < 0xdc00 && next >> 10 === 0xdc00 >> 10;
      point = isPair ? 0x10000 + ((point & 0x3ff) << 10) + (next & 0x3ff) : 0xfffd;
      if (isPair) i++;
    }
    let more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    // The first byte starts with as many ones as the character has bytes.
    target[end++] = (0xff80 >> more) | (point >> (6 * more));
    while (more-- > 0) target[end++] = 0x80 | ((point >> (6 * more)) & 0x3f);
  }
  return end - at;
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

/** Returns a new array. */
export function encodeUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(BYTES_PER_UNIT * text.length);
  return bytes.subarray(0, writeUtf8(text, bytes, 0));
}

/** Calls `use` with the text's UTF-8, and then wipes that. */
export function withUtf8<T>(text: string, use: (bytes: Uint8Array) => T): T {
  const bytes = encodeUtf8(text);
  try {
    return use(bytes);
  } finally {
    bytes.fill(0);
  }
}

/** Undefined unless the bytes are UTF-8. */
export function tryDecodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decodeUtf8(bytes);
  } catch {
    return undefined;
  }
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
