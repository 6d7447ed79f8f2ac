// Arithmetic for encoding and decoding keys and tags, in which no byte decides a branch or a table index.

/** For four characters, one in each byte of a word: 1 in each that is from `low` to `high`, both ASCII. */
export function within(characters: number, low: number, high: number): number {
  // A byte's top bit tells whether a subtraction has borrowed. The highest byte has the sign for that, so
  // that no difference leaves 32 signed bits.
  const guarded = (characters & 0x7f7f7f7f) | 0x808080;
  const differ = (guarded - low * 0x01010101) ^ (guarded - (high + 1) * 0x01010101);
  return ((differ & ~characters) >> 7) & 0x01010101;
}

/** For four digits of 0 to 63, one in each byte of a word: `step` in each that is `limit` or more. */
export function stepAt(digits: number, limit: number, step: number): number {
  return Math.imul(((digits + Math.imul(64 - limit, 0x01010101)) >> 6) & 0x01010101, step);
}
