// Hex for keys and tags, in constant time.
import { argumentError } from '../errors.js';
import { typeName } from './bytes.js';
import { stepAt, within } from './constant-time.js';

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

/** 0 to 15, or −1 for any other character. Keys pass through here, so it has no branch. */
function nibbleOf(code: number): number {
  const lower = code | 0x20;
  const digit = within(code, 0x30, 0x39) & (code - 0x30 + 1);
  const letter = within(lower, 0x61, 0x66) & (lower - 0x61 + 11);
  return (digit | letter) - 1;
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
  for (let i = 0; i < digits.length; i++) {
    if (nibbleOf(digits.charCodeAt(i)) < 0) {
      const index = text.length - text.trimStart().length + i;
      const hint = i === 1 && /^0x/i.test(digits) ? ' (leave out the 0x)' : '';
      throw argumentError(
        TypeError,
        'fromHex',
        'text',
        `must be hex digits, but index ${index} is not one${hint}`,
      );
    }
  }
  if (digits.length % 2 !== 0) {
    throw argumentError(
      RangeError,
      'fromHex',
      'text',
      `must have an even number of digits, got ${digits.length}`,
    );
  }
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = (nibbleOf(digits.charCodeAt(2 * i)) << 4) | nibbleOf(digits.charCodeAt(2 * i + 1));
  }
  return bytes;
}
