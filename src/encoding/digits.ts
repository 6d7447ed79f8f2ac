// Hex and Base64 (RFC 4648) by arithmetic alone: no byte decides a branch or a table index. Four
// digits are worked out at once, one in each byte of a word, with the first in the highest.
import type { Encoding } from '../types/index.js';
import { BYTES_PER_UNIT, writeAscii, writeUtf8 } from './utf8.js';

/** The longest digest in hex. */
const LONGEST = 128;

/** Our text, and behind it a text to compare. Both are all zeros between calls. */
const scratch = /* @__PURE__ */ new ArrayBuffer(LONGEST + BYTES_PER_UNIT * LONGEST);
const words = /* @__PURE__ */ new DataView(scratch);
const theirs = /* @__PURE__ */ new Uint8Array(scratch, LONGEST);

/** Past this many characters, the platform's codecs beat a loop. Worklets and jsdom lack them. */
const BY_LOOP =
  typeof TextDecoder === 'function' && typeof TextEncoder === 'function' ? 32 : LONGEST;

/** For each length of text, a view of ours or an array for its codes. */
const views: Uint8Array[] = [];
const arrays: number[][] = [];

let decoder: TextDecoder | undefined;

export function textOf(digest: Uint8Array, encoding: Encoding): string {
  const length = spell(digest, encoding, true);
  const text = length > BY_LOOP ? decode(length) : join(length);
  wipe(0, length);
  return text;
}

function decode(length: number): string {
  views[length] ??= new Uint8Array(scratch, 0, length);
  decoder ??= new TextDecoder();
  return decoder.decode(views[length]);
}

function join(length: number): string {
  arrays[length] ??= Array.from({ length }, () => 0);
  const codes = arrays[length];
  for (let i = 0; i < length; i++) codes[i] = words.getUint8(i);
  const text = String.fromCharCode(...codes);
  for (let i = 0; i < length; i++) codes[i] = 0;
  return text;
}

/** Only what `textOf` gives will do, or its hex in upper case, or its `base64` unpadded. */
export function isTextOf(digest: Uint8Array, text: string, encoding: Encoding): boolean {
  const length = spell(digest, encoding, (text.length & 3) === 0);
  let written = length;
  let difference = text.length ^ length;
  if (difference === 0) {
    if (length > BY_LOOP) written = writeUtf8(text, theirs, 0);
    else if (!writeAscii(text, theirs, 0)) difference = 1;
  }
  // A character beyond ASCII differs in its first byte.
  const caseBits = encoding === 'hex' ? 0x20202020 : 0;
  for (let at = 0; at < length; at += 4) {
    const word = words.getInt32(at, true);
    // Among hex digits, the letters are those with the bit 0x40.
    difference |= (word ^ words.getInt32(LONGEST + at, true)) & ~((word >> 1) & caseBits);
  }
  wipe(0, length);
  wipe(LONGEST, written);
  return difference === 0;
}

function wipe(start: number, length: number): void {
  for (let at = 0; at < length; at += 8) words.setFloat64(start + at, 0, true);
}

/** Returns the count of characters. As in Node, `base64url` is never padded. */
function spell(digest: Uint8Array, encoding: Encoding, pads: boolean): number {
  if (encoding === 'hex') return spellHex(digest);
  const url = encoding === 'base64url';
  return spellBase64(digest, url, pads && !url);
}

/** `step` in each byte whose digit, 0 to 63, has reached `limit`. */
function stepAt(digits: number, limit: number, step: number): number {
  return Math.imul(((digits + Math.imul(64 - limit, 0x01010101)) >> 6) & 0x01010101, step);
}

function spellHex(bytes: Uint8Array): number {
  const { length } = bytes;
  for (let i = 0; i < length; i += 2) {
    const pair = (bytes[i] << 16) | bytes[i + 1];
    const digits = ((pair << 4) | pair) & 0x0f0f0f0f;
    words.setInt32(2 * i, digits + 0x30303030 + stepAt(digits, 10, 0x27));
  }
  // A truncated tag may have an odd length, which leaves two digits over.
  words.setInt16(2 * length, 0);
  return 2 * length;
}

function spellBase64(bytes: Uint8Array, url: boolean, pads: boolean): number {
  const { length } = bytes;
  let at = 0;
  for (let i = 0; i < length; i += 3, at += 4) {
    const second = i + 1 < length ? bytes[i + 1] : 0;
    const bits = (bytes[i] << 16) | (second << 8) | (i + 2 < length ? bytes[i + 2] : 0);
    const halves = ((bits << 4) & 0xfff0000) | (bits & 0xfff);
    const digits = ((halves << 2) & 0x3f003f00) | (halves & 0x3f003f);
    // From A, on to a, back to 0, back to - or +, and on to _ or /.
    // In this order no sum leaves 32 signed bits, which would take an interpreter down a slow path.
    const letters = digits + stepAt(digits, 52, -75) + 0x41414141 + stepAt(digits, 26, 6);
    words.setInt32(
      at,
      letters + stepAt(digits, 62, url ? -13 : -15) + stepAt(digits, 63, url ? 49 : 3),
    );
  }
  const count = Math.ceil((4 * length) / 3);
  for (let i = count; i < at; i++) words.setUint8(i, pads ? 0x3d : 0);
  return pads ? at : count;
}
