// Arithmetic for encoding and decoding keys and tags, in which no byte decides a branch or a table index.

/** All ones if low ≤ value ≤ high, else 0. */
export function within(value: number, low: number, high: number): number {
  return ~((value - low) | (high - value)) >> 31;
}

/** For four digits of 0 to 63, one in each byte of a word: `step` in each that is `limit` or more. */
export function stepAt(digits: number, limit: number, step: number): number {
  return Math.imul(((digits + Math.imul(64 - limit, 0x01010101)) >> 6) & 0x01010101, step);
}
