// Base64 (RFC 4648) for keys and tags, in constant time.
import { argumentError } from '../errors.js';
import { typeName } from './bytes.js';
import { stepAt, within } from './constant-time.js';
import { decodeDigits, firstUnmarked } from './digits.js';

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

interface Decoding {
  readonly bytes: Uint8Array;
  /** Not 0 once a digit has come that only this alphabet of RFC 4648 has. */
  standard: number;
  urlSafe: number;
  /** Those of the last word. */
  bits: number;
}

/** Keys pass through here, so it branches only on whether all four characters of a word are digits. */
function decodeBase64(words: DataView, size: number, decoding: Decoding, start: number): number {
  let { bytes, standard, urlSafe, bits } = decoding;
  for (let i = 0, at = start; i < size; i += 4, at += 3) {
    const characters = words.getInt32(i);
    const letter = within(characters | 0x20202020, 0x61, 0x7a);
    const decimal = within(characters, 0x30, 0x39);
    const underscore = within(characters, 0x5f, 0x5f);
    // +, - and / are the odd ones from 0x2b to 0x2f, and their next two bits tell them apart.
    const sign = within(characters, 0x2b, 0x2f) & characters;
    const minus = sign & ~(characters >> 1);
    const slash = sign & (characters >> 1) & (characters >> 2);
    const marks = letter | decimal | underscore | sign;
    if (marks !== 0x01010101) return i + firstUnmarked(marks);
    standard |= sign ^ minus;
    urlSafe |= minus | underscore;
    // Each step goes from a character to its digit, or else on from the step before it.
    const steps =
      Math.imul(letter, 0 - 0x41) +
      Math.imul(letter & (characters >> 5), -6) +
      Math.imul(sign, 62 - 0x2b) +
      Math.imul(minus, -2) +
      Math.imul(slash, -3) +
      Math.imul(decimal, 52 - 0x30) +
      Math.imul(underscore, 63 - 0x5f);
    const digits = (characters + steps) | 0;
    const halves = ((digits >> 2) & 0xfc00fc0) | (digits & 0x3f003f);
    bits = ((halves >> 4) & 0xfff000) | (halves & 0xfff);
    bytes[at] = bits >> 16;
    bytes[at + 1] = bits >> 8;
    bytes[at + 2] = bits;
  }
  decoding.standard = standard;
  decoding.urlSafe = urlSafe;
  decoding.bits = bits;
  return size;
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

  const decoding: Decoding = { bytes, standard: 0, urlSafe: 0, bits: 0 };
  const wrong = decodeDigits(padded, count, 'A', (words, size, start) =>
    decodeBase64(words, size, decoding, (start / 4) * 3),
  );
  if (wrong >= 0) {
    const index = text.length - text.trimStart().length + wrong;
    throw refuse(TypeError, `must be Base64 digits, but index ${index} is not one`);
  }
  // A number's negative has its sign set unless the number is 0.
  if (((0 - decoding.standard) & (0 - decoding.urlSafe)) < 0) {
    throw refuse(TypeError, 'must keep to one alphabet, with + and / or with - and _');
  }
  if (count < padded.length && padded.length % 4 !== 0) {
    const problem = `with padding must have a multiple of 4 characters, got ${padded.length}`;
    throw refuse(RangeError, problem);
  }
  // An encoder leaves zeros in the bits after the last byte.
  if (count % 4 === 1 || (decoding.bits & ((1 << (8 * (-count & 3))) - 1)) !== 0) {
    throw refuse(RangeError, 'must end with a whole byte (is it cut short, or mistyped?)');
  }
  return bytes;
}
