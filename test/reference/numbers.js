// Little-endian conversions.

const padded = new Uint8Array(16);
const words = new DataView(padded.buffer);

/** For at most 16 bytes. */
export function toNumber(bytes) {
  padded.fill(0).set(bytes);
  return words.getBigUint64(0, true) | (words.getBigUint64(8, true) << 64n);
}

/** The value modulo 2^(8·length). */
export function toBytes(value, length) {
  return Uint8Array.from({ length }, (_, i) => Number((value >> BigInt(8 * i)) & 0xffn));
}
