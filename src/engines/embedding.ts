// Wasm as printable text. Unlike Base64, it spells a byte the same way wherever the byte stands, so
// gzip finds the repeats, and a bundle is a third smaller.
//
// With v = (byte + SHIFT) mod 256, a byte is the digit v mod RADIX, after a mark if v ≥ RADIX.

const RADIX = 86;
const ZERO = 40;
/** The marks for one and two times RADIX follow this code. */
const MARKS = 36;
/** Gives a single character to 0xfd, which starts every SIMD instruction. */
const SHIFT = 3;

export function embed(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const value = (byte + SHIFT) % 256;
    const mark = value < RADIX ? [] : [MARKS + Math.floor(value / RADIX)];
    return String.fromCharCode(...mark, ZERO + (value % RADIX));
  }).join('');
}

export function extract(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const high = text.charCodeAt(i) < ZERO ? text.charCodeAt(i++) - MARKS : 0;
    bytes[length++] = RADIX * high + text.charCodeAt(i) - ZERO - SHIFT;
  }
  return bytes.subarray(0, length);
}
