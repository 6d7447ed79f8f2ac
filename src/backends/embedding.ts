// Wasm as printable text. Unlike Base64, it spells a byte the same way wherever the byte stands, so
// gzip finds the repeats, and a gzipped bundle of `mac` is a fifth smaller. The longest repeats are
// already left out, since a runtime scans all of the text whenever it loads the package.
//
// The text is the count of bytes in three digits, and then items. Digits come lowest first.
//   a byte: with v = (byte + SHIFT) mod 256, the digit v mod RADIX, after a mark if v ≥ RADIX
//   a copy: the mark COPY, one digit for its length less SHORTEST_COPY, and two for its distance

export const RADIX = 86;
export const ZERO = 40;
/** The marks for one and two times RADIX follow this code. */
export const MARKS = 36;
export const COPY = 35;
/** Gives a single character to 0xfd, which starts every SIMD instruction. */
export const SHIFT = 3;
/** Shorter copies would save little more, and gzip codes them better. */
export const SHORTEST_COPY = 32;

export function extract(text: string): Uint8Array<ArrayBuffer> {
  let i = 0;
  const digit = (): number => text.charCodeAt(i++) - ZERO;
  const bytes = new Uint8Array(digit() + RADIX * (digit() + RADIX * digit()));
  for (let at = 0; at < bytes.length; ) {
    const code = text.charCodeAt(i++);
    if (code === COPY) {
      const end = at + SHORTEST_COPY + digit();
      const distance = digit() + RADIX * digit();
      for (; at < end; at++) bytes[at] = bytes[at - distance];
    } else {
      bytes[at++] = (code < ZERO ? RADIX * (code - MARKS) + digit() : code - ZERO) - SHIFT;
    }
  }
  return bytes;
}
