// A digest as text, and its comparison with a tag in text. Both take constant time.
import { decodeUtf8 } from '#text';
import type { Encoding } from '../types/index.js';
import { encodeBase64 } from './base64.js';
import { encodeHex } from './hex.js';
import { BYTES_PER_UNIT, writeAscii, writeUtf8 } from './utf8.js';

/** The longest digest in hex. */
const MAX_LENGTH = 128;

/** The digest's text, and then the received tag's. Both are all zeros between calls. */
const scratch = /* @__PURE__ */ new ArrayBuffer(MAX_LENGTH + BYTES_PER_UNIT * MAX_LENGTH);
const words = /* @__PURE__ */ new DataView(scratch);
const received = /* @__PURE__ */ new Uint8Array(scratch, MAX_LENGTH);

/** Up to this many characters, a loop is faster than the platform's encoder and decoder. */
const SHORT = 32;

/** Reused for each length of text: a view of the scratch, or an array for the character codes. */
const views: Uint8Array[] = [];
const arrays: number[][] = [];

export function textOf(digest: Uint8Array, encoding: Encoding): string {
  const length = encode(digest, encoding, true);
  const text = length > SHORT ? decode(length) : join(length);
  wipe(0, length);
  return text;
}

function decode(length: number): string {
  views[length] ??= new Uint8Array(scratch, 0, length);
  return decodeUtf8(views[length]);
}

function join(length: number): string {
  arrays[length] ??= Array.from({ length }, () => 0);
  const codes = arrays[length];
  for (let i = 0; i < length; i++) codes[i] = words.getUint8(i);
  const text = String.fromCharCode(...codes);
  for (let i = 0; i < length; i++) codes[i] = 0;
  return text;
}

/** Accepts only what `textOf` returns, its hex in either case, or its `base64` without padding. */
export function isTextOf(digest: Uint8Array, text: string, encoding: Encoding): boolean {
  const length = encode(digest, encoding, (text.length & 3) === 0);
  let written = length;
  let difference = text.length ^ length;
  if (difference === 0) {
    if (length > SHORT) written = writeUtf8(text, received, 0);
    else if (!writeAscii(text, received, 0)) difference = 1;
  }
  // A character beyond ASCII differs in its first byte.
  const caseBits = encoding === 'hex' ? 0x20202020 : 0;
  for (let at = 0; at < length; at += 4) {
    const word = words.getInt32(at, true);
    // Among hex digits, the letters are those with the bit 0x40.
    difference |= (word ^ words.getInt32(MAX_LENGTH + at, true)) & ~((word >> 1) & caseBits);
  }
  wipe(0, length);
  wipe(MAX_LENGTH, written);
  return difference === 0;
}

function wipe(start: number, length: number): void {
  for (let at = 0; at < length; at += 8) words.setFloat64(start + at, 0, true);
}

/** Returns the count of characters. As in Node, `base64url` is never padded. */
function encode(digest: Uint8Array, encoding: Encoding, pads: boolean): number {
  if (encoding === 'hex') return encodeHex(digest, words);
  const url = encoding === 'base64url';
  return encodeBase64(digest, words, url, pads && !url);
}
