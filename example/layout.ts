// The layout of a stored upload: a header, and then each chunk with its tag.

/** Each chunk is one request, so chunks are larger than the default. */
export const CHUNK_SIZE = 2 ** 20;
export const HEADER_LENGTH = 44;
const RECORD = CHUNK_SIZE + 16;

export const positionOf = (index: number): number => HEADER_LENGTH + index * RECORD;

/** How many full chunks a stream of this size holds. */
export const fullChunksIn = (size: number): number =>
  Math.max(0, Math.floor((size - HEADER_LENGTH) / RECORD));
