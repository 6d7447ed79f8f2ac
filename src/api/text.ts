// Hex and Base64 (RFC 4648) by arithmetic alone: no byte decides a branch or a table index.
import type { Encoding } from '../types.js';

/** All ones if low ≤ value ≤ high, else 0. */
export function within(value: number, low: number, high: number): number {
  return ~((value - low) | (high - value)) >> 31;
}

/** One array of character codes for each length, used again and again. */
const scratch: number[][] = [];

function codesOfLength(length: number): number[] {
  scratch[length] ??= Array.from({ length }, () => 0);
  return scratch[length];
}

/** The character codes of `bytes` as text. They lie in scratch memory, which the caller wipes. */
export function spell(bytes: Uint8Array, encoding: Encoding): number[] {
  return encoding === 'hex' ? spellHex(bytes) : spellBase64(bytes, encoding === 'base64url');
}

function hexDigit(nibble: number): number {
  return 0x30 + nibble + (within(nibble, 10, 15) & 0x27);
}

function spellHex(bytes: Uint8Array): number[] {
  const codes = codesOfLength(2 * bytes.length);
  for (let i = 0; i < bytes.length; i++) {
    codes[2 * i] = hexDigit(bytes[i] >> 4);
    codes[2 * i + 1] = hexDigit(bytes[i] & 15);
  }
  return codes;
}

function base64Digit(value: number, url: boolean): number {
  return (
    (within(value, 0, 25) & (0x41 + value)) | // A to Z
    (within(value, 26, 51) & (0x61 + value - 26)) | // a to z
    (within(value, 52, 61) & (0x30 + value - 52)) | // 0 to 9
    (within(value, 62, 62) & (url ? 0x2d : 0x2b)) | // - or +
    (within(value, 63, 63) & (url ? 0x5f : 0x2f)) // _ or /
  );
}

/** As in Node, `base64` is padded with = and `base64url` is not. */
function spellBase64(bytes: Uint8Array, url: boolean): number[] {
  const digits = Math.ceil((8 * bytes.length) / 6);
  const codes = codesOfLength(url ? digits : (digits + 3) & ~3);
  for (let i = 0; i < digits; i++) {
    const at = (6 * i) >> 3;
    const pair = (bytes[at] << 8) | (at + 1 < bytes.length ? bytes[at + 1] : 0);
    codes[i] = base64Digit((pair >> (10 - ((6 * i) & 7))) & 63, url);
  }
  for (let i = digits; i < codes.length; i++) codes[i] = 0x3d;
  return codes;
}
