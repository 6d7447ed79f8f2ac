// Hex for keys and tags, in constant time.
import { argumentError } from '../errors.js';
import { typeName } from './bytes.js';
import { stepAt, within } from './constant-time.js';
import { decodeDigits, firstUnmarked } from './digits.js';

/**
 * Writes four digits at a time, and zeros up to a multiple of four. Returns the count of digits.
 * @internal
 */
export function encodeHex(bytes: Uint8Array, words: DataView): number {
  const { length } = bytes;
  for (let i = 0; i < length; i += 2) {
    const pair = (bytes[i] << 16) | bytes[i + 1];
    const digits = ((pair << 4) | pair) & 0x0f0f0f0f;
    words.setInt32(2 * i, digits + 0x30303030 + stepAt(digits, 10, 0x27));
  }
  // A truncated tag may have an odd length, which leaves two extra digits.
  words.setInt16(2 * length, 0);
  return 2 * length;
}

/** Keys pass through here, so it branches only on whether all four characters of a word are digits. */
function decodeHex(words: DataView, size: number, bytes: Uint8Array, start: number): number {
  for (let i = 0, at = start; i < size; i += 4, at += 2) {
    const characters = words.getInt32(i);
    const letters = within(characters | 0x20202020, 0x61, 0x66);
    const marks = letters | within(characters, 0x30, 0x39);
    if (marks !== 0x01010101) return i + firstUnmarked(marks);
    const digits = (characters & 0x0f0f0f0f) + Math.imul(letters, 9);
    const pairs = digits | (digits >> 4);
    bytes[at] = pairs >> 16;
    bytes[at + 1] = pairs;
  }
  return size;
}

/**
 * Decodes hex in either case. White space around it is ignored, and any other character is an error.
 *
 * @example
 * ```js
 * import { fromHex, mac } from 'brwhash';
 *
 * const stored = mac.generateKey('hex');
 * console.log(fromHex(stored).length === mac.keyLength); // true
 * ```
 */
export function fromHex(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') {
    throw argumentError(TypeError, 'fromHex', 'text', `must be a string, got ${typeName(text)}`);
  }
  const digits = text.trim();
  const { length } = digits;
  const bytes = new Uint8Array(length >> 1);
  const wrong = decodeDigits(digits, length, '0', (words, size, start) =>
    decodeHex(words, size, bytes, start / 2),
  );
  if (wrong < 0 && length % 2 === 0) return bytes;

  bytes.fill(0);
  if (wrong < 0) {
    throw argumentError(
      RangeError,
      'fromHex',
      'text',
      `must have an even number of digits, got ${length}`,
    );
  }
  const index = text.length - text.trimStart().length + wrong;
  const hint = /^0x/i.test(digits) ? ' (leave out the 0x)' : '';
  throw argumentError(
    TypeError,
    'fromHex',
    'text',
    `must be hex digits, but index ${index} is not one${hint}`,
  );
}
