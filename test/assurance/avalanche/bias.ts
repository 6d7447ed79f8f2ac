// The avalanche test: flipping any input bit should flip each output bit half the time.
import { randomFillSync } from 'node:crypto';

export interface Subject {
  /** A multiple of 4. */
  readonly outputLength: number;
  batch(messages: readonly Uint8Array[], output: Uint8Array): unknown;
}

/** The 256 values of one byte make this many pairs that differ in a given bit of it. */
export const PAIRS_PER_DRAW = 128;

/** Adds, for each output bit, the count of flips among the pairs that differ in `inputBit`. */
function countFlips(digests: Int32Array, inputBit: number, flips: Int32Array): void {
  const words = digests.length / 256;
  const step = 1 << inputBit;
  for (let word = 0; word < words; word++) {
    // Four counters of one byte each, for bits `shift`, 8 + `shift` and so on.
    for (let shift = 0; shift < 8; shift += 4) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let value = 0; value < 256; value = (value + step + 1) & ~step) {
        const at = value * words + word;
        const flipped = (digests[at] ^ digests[at + step * words]) >> shift;
        a = (a + (flipped & 0x01010101)) | 0;
        b = (b + ((flipped >> 1) & 0x01010101)) | 0;
        c = (c + ((flipped >> 2) & 0x01010101)) | 0;
        d = (d + ((flipped >> 3) & 0x01010101)) | 0;
      }
      for (let byte = 0; byte < 32; byte += 8) {
        const at = 32 * (inputBit * words + word) + byte + shift;
        flips[at] += (a >>> byte) & 0xff;
        flips[at + 1] += (b >>> byte) & 0xff;
        flips[at + 2] += (c >>> byte) & 0xff;
        flips[at + 3] += (d >>> byte) & 0xff;
      }
    }
  }
}

/**
 * The largest |2p − 1| over all input and output bits, where p is the share of flips. Each draw is
 * a random message, one byte of which takes all its values.
 */
export function worstBias(subject: Subject, size: number, draws: number): number {
  const table = Buffer.alloc(256 * size);
  const messages = Array.from({ length: 256 }, (_, i) => table.subarray(i * size, (i + 1) * size));
  const output = new Uint8Array(256 * subject.outputLength);
  const digests = new Int32Array(output.buffer);
  const drawn = Buffer.alloc(draws * size);

  let worst = 0;
  for (let position = 0; position < size; position++) {
    const flips = new Int32Array(8 * 8 * subject.outputLength);
    randomFillSync(drawn);
    for (let draw = 0; draw < draws; draw++) {
      table.fill(drawn.subarray(draw * size, (draw + 1) * size));
      for (let value = 0; value < 256; value++) table[value * size + position] = value;
      subject.batch(messages, output);
      for (let bit = 0; bit < 8; bit++) countFlips(digests, bit, flips);
    }
    for (const count of flips) {
      worst = Math.max(worst, Math.abs((2 * count) / (draws * PAIRS_PER_DRAW) - 1));
    }
  }
  return worst;
}
