// The layout of a stored upload: a header, and then each chunk with its tag.

/** Each chunk is one request, so chunks are larger than the default. */
export const CHUNK_SIZE = 2 ** 20;
export const HEADER_LENGTH = 44;
const TAG_LENGTH = 16;
const RECORD = CHUNK_SIZE + TAG_LENGTH;

export const positionOf = (index: number): number => HEADER_LENGTH + index * RECORD;

/** How many full chunks a stream of this size holds. */
export const fullChunksIn = (size: number): number =>
  Math.max(0, Math.floor((size - HEADER_LENGTH) / RECORD));

/** How many bytes of data a whole stream of this size holds. */
export const dataSizeOf = (size: number): number =>
  Math.max(0, size - HEADER_LENGTH - TAG_LENGTH * Math.ceil((size - HEADER_LENGTH) / RECORD));

/** Where the data from `start` up to `end` lies between the tags. */
export function storedRanges(start: number, end: number): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (let at = start; at < end; ) {
    const [index, offset] = [Math.floor(at / CHUNK_SIZE), at % CHUNK_SIZE];
    const count = Math.min(CHUNK_SIZE - offset, end - at);
    ranges.push([positionOf(index) + offset, positionOf(index) + offset + count]);
    at += count;
  }
  return ranges;
}
