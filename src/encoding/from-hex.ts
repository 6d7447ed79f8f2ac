import { typeName } from './bytes.js';

/** All ones if low ≤ value ≤ high, else 0. */
export function within(value: number, low: number, high: number): number {
  return ~((value - low) | (high - value)) >> 31;
}

/** 0 to 15, or −1 for any other character. Keys pass through here, so it has no branch. */
function nibbleOf(code: number): number {
  const lower = code | 0x20;
  const digit = within(code, 0x30, 0x39) & (code - 0x30 + 1);
  const letter = within(lower, 0x61, 0x66) & (lower - 0x61 + 11);
  return (digit | letter) - 1;
}

/** Decodes hex in either case. White space around it is ignored, and anything else is refused. */
export function fromHex(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') {
    throw new TypeError(`fromHex: text must be a string, got ${typeName(text)}`);
  }
  const digits = text.trim();
  for (let i = 0; i < digits.length; i++) {
    if (nibbleOf(digits.charCodeAt(i)) < 0) {
      const index = text.length - text.trimStart().length + i;
      const hint = i === 1 && /^0x/i.test(digits) ? ' (leave out the 0x)' : '';
      throw new TypeError(`fromHex: text must be hex digits, but index ${index} is not one${hint}`);
    }
  }
  if (digits.length % 2 !== 0) {
    throw new RangeError(`fromHex: text must have an even number of digits, got ${digits.length}`);
  }
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = (nibbleOf(digits.charCodeAt(2 * i)) << 4) | nibbleOf(digits.charCodeAt(2 * i + 1));
  }
  return bytes;
}
