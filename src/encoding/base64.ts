// Base64 (RFC 4648) for keys and tags, in constant time.
import { argumentError } from '../errors.js';
import { typeName } from './bytes.js';
import { stepAt, within } from './constant-time.js';

/**
 * Writes four digits at a time, with zeros in place of any padding that is left out. Returns the count.
 * @internal
 */
export function encodeBase64(
  bytes: Uint8Array,
  words: DataView,
  url: boolean,
  pads: boolean,
): number {
  const { length } = bytes;
  let at = 0;
  for (let i = 0; i < length; i += 3, at += 4) {
    const second = i + 1 < length ? bytes[i + 1] : 0;
    const bits = (bytes[i] << 16) | (second << 8) | (i + 2 < length ? bytes[i + 2] : 0);
    const halves = ((bits << 4) & 0xfff0000) | (bits & 0xfff);
    const digits = ((halves << 2) & 0x3f003f00) | (halves & 0x3f003f);
    // Each step moves to the next range of the alphabet: A to Z, a to z, 0 to 9, - or +, and _ or /.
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

/** Flags above a digit's value, for the two digits in which the alphabets of RFC 4648 differ. */
const STANDARD = 64;
const URL_SAFE = 128;

/** In the range of characters whose digits start at `first`, the digit plus 1. Outside it, 0. */
function from(code: number, low: number, high: number, first: number): number {
  return within(code, low, high) & (code - low + first + 1);
}

/** 0 to 63 with its flag, or −1 for any other character. Keys pass through here, so it has no branch. */
function digitOf(code: number): number {
  const common =
    from(code, 0x41, 0x5a, 0) | from(code, 0x61, 0x7a, 26) | from(code, 0x30, 0x39, 52);
  const standard = from(code, 0x2b, 0x2b, 62 + STANDARD) | from(code, 0x2f, 0x2f, 63 + STANDARD);
  const urlSafe = from(code, 0x2d, 0x2d, 62 + URL_SAFE) | from(code, 0x5f, 0x5f, 63 + URL_SAFE);
  return (common | standard | urlSafe) - 1;
}

/**
 * Decodes Base64 in either alphabet, with or without padding. White space around it is ignored, and
 * any other character is an error.
 */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') {
    throw argumentError(TypeError, 'fromBase64', 'text', `must be a string, got ${typeName(text)}`);
  }
  const padded = text.trim();
  const count = padded.length - (padded.endsWith('==') ? 2 : padded.endsWith('=') ? 1 : 0);
  const bytes = new Uint8Array(Math.floor((3 * count) / 4));
  const refuse = (Type: TypeErrorConstructor | RangeErrorConstructor, problem: string): Error => {
    bytes.fill(0);
    return argumentError(Type, 'fromBase64', 'text', problem);
  };

  let flags = 0;
  let bits = 0;
  for (let i = 0, at = 0; i < count; i++) {
    const digit = digitOf(padded.charCodeAt(i));
    if (digit < 0) {
      const index = text.length - text.trimStart().length + i;
      throw refuse(TypeError, `must be Base64 digits, but index ${index} is not one`);
    }
    flags |= digit;
    bits = ((bits << 6) | (digit & 63)) & 0xfff;
    if (i % 4 > 0) bytes[at++] = bits >> (6 - 2 * (i % 4));
  }
  if ((flags & (STANDARD | URL_SAFE)) === (STANDARD | URL_SAFE)) {
    throw refuse(TypeError, 'must keep to one alphabet, with + and / or with - and _');
  }
  if (count < padded.length && padded.length % 4 !== 0) {
    const problem = `with padding must have a multiple of 4 characters, got ${padded.length}`;
    throw refuse(RangeError, problem);
  }
  // An encoder leaves zeros in the bits after the last byte.
  if (count % 4 === 1 || (bits & ((1 << ((6 * count) % 8)) - 1)) !== 0) {
    throw refuse(RangeError, 'must end with a whole byte (is it cut short, or mistyped?)');
  }
  return bytes;
}
