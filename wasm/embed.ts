// Writes the text that src/backends/embedding.ts describes and reads.
import { COPY, MARKS, RADIX, SHIFT, SHORTEST_COPY, ZERO } from '../src/backends/embedding.js';

const LONGEST_COPY = SHORTEST_COPY + RADIX - 1;

function digits(value: number, count: number): number[] {
  if (value >= RADIX ** count) throw new RangeError(`${value} needs more than ${count} digits`);
  return Array.from({ length: count }, (_, i) => ZERO + (Math.floor(value / RADIX ** i) % RADIX));
}

function literal(byte: number): number[] {
  const value = (byte + SHIFT) % 256;
  const mark = value < RADIX ? [] : [MARKS + Math.floor(value / RADIX)];
  return [...mark, ...digits(value % RADIX, 1)];
}

/** The longest run at `at` that also starts at one of `places`, and of those the last. */
function longestRepeat(bytes: Buffer, at: number, places: readonly number[]): [number, number] {
  const most = Math.min(LONGEST_COPY, bytes.length - at);
  let [length, distance] = [0, 0];
  for (const place of places.filter((each) => at - each < RADIX ** 2)) {
    let count = 0;
    while (count < most && bytes[place + count] === bytes[at + count]) count++;
    if (count >= length) [length, distance] = [count, at - place];
  }
  return [length, distance];
}

export function embed(bytes: Buffer): string {
  const codes = digits(bytes.length, 3);
  const seen = new Map<string, number[]>();
  for (let at = 0, next = 0; at < bytes.length; at++) {
    const start = bytes.toString('latin1', at, at + SHORTEST_COPY);
    const places = seen.get(start) ?? [];
    if (at === next) {
      const [length, distance] = longestRepeat(bytes, at, places);
      if (length === 0) codes.push(...literal(bytes[at]));
      else codes.push(COPY, ...digits(length - SHORTEST_COPY, 1), ...digits(distance, 2));
      next += Math.max(length, 1);
    }
    places.push(at);
    seen.set(start, places);
  }
  return Buffer.from(codes).toString('latin1');
}
