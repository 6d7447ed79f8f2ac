// Strings as UTF-8, in memory that the caller wipes.

/** Up to this many UTF-16 units, a loop is faster than a call to the platform's encoder. */
const SHORT = 20;

/** The most bytes that one UTF-16 unit takes. */
export const BYTES_PER_UNIT = 3;

let encoder: TextEncoder | undefined;

/** Returns the count of bytes. The target must have room for `BYTES_PER_UNIT` a unit. */
export function writeUtf8(text: string, target: Uint8Array, at: number): number {
  // This tells no more than the count of bytes does: only ASCII takes one byte a unit.
  if (text.length <= SHORT && writeAscii(text, target, at)) return text.length;
  if (typeof TextEncoder !== 'function') return writeByLoop(text, target, at);
  encoder ??= new TextEncoder();
  return encoder.encodeInto(text, at === 0 ? target : target.subarray(at)).written;
}

/** For worklets and jsdom, which have no encoder. As in one, a lone surrogate becomes U+FFFD. */
function writeByLoop(text: string, target: Uint8Array, at: number): number {
  let end = at;
  for (const character of text) {
    let point = character.codePointAt(0) as number;
    if (point >> 11 === 0xd800 >> 11) point = 0xfffd;
    let more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    target[end++] = [0, 0xc0, 0xe0, 0xf0][more] | (point >> (6 * more));
    while (more-- > 0) target[end++] = 0x80 | ((point >> (6 * more)) & 0x3f);
  }
  return end - at;
}

/** False if the text is not ASCII, which leaves one meaningless byte for each unit. */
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

/** A new array. */
export function encodeUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(BYTES_PER_UNIT * text.length);
  return bytes.subarray(0, writeUtf8(text, bytes, 0));
}

/** 1 if the unit at `index` is the first half of a surrogate pair, and else 0. It has no branch. */
export function isHighSurrogate(text: string, index: number): number {
  return (((text.charCodeAt(index) >> 10) ^ (0xd800 >> 10)) - 1) >>> 31;
}

/** Where a piece of at most `units` ends. It cuts no surrogate pair, and may lie past the text. */
export function endOfPiece(text: string, start: number, units: number): number {
  const end = start + units;
  return end < text.length ? end - isHighSurrogate(text, end - 1) : end;
}
