// Reads a file or a Blob in chunks, while the caller hashes an earlier one.

export const CHUNK_SIZE = 2 ** 20;

/** How many reads are in flight, if the source allows concurrent reads. */
export const READ_AHEAD = 2;

/** Wiped buffers of CHUNK_SIZE bytes, kept for the next file. */
const pool: Uint8Array[] = [];
const MAX_POOLED = 9;

/** Keeps `depth` reads in flight. A chunk of less than `chunkSize` bytes is the last. */
export async function* readAhead(
  readChunk: (index: number) => Promise<Uint8Array>,
  chunkSize: number,
  depth: number,
): AsyncGenerator<Uint8Array> {
  const pending: Promise<Uint8Array>[] = [];
  let started = 0;
  const start = (): void => {
    const read = readChunk(started++);
    read.catch(() => {}); // A failure is thrown when this chunk is awaited.
    pending.push(read);
  };

  try {
    while (started < depth) start();
    for (let more = true; more; ) {
      const chunk = await (pending.shift() as Promise<Uint8Array>);
      more = chunk.length === chunkSize;
      if (more) start();
      yield chunk;
    }
  } finally {
    await Promise.allSettled(pending);
  }
}

/** Reads at `position`, or at the file's current offset if that is null. Returns the byte count. */
export type Read = (target: Uint8Array, position: number | null) => number | Promise<number>;

/** Fills the buffer and returns it, or returns a shorter view of it if the file ends first. */
export async function fill(
  read: Read,
  buffer: Uint8Array,
  position: number | null,
): Promise<Uint8Array> {
  let filled = 0;
  for (let count = -1; count !== 0 && filled < buffer.length; filled += count) {
    count = await read(buffer.subarray(filled), position === null ? null : position + filled);
  }
  return buffer.subarray(0, filled);
}

/**
 * Each chunk is valid only until the next is requested. Give `size` for a regular file whose offset
 * is 0. It is only a hint: the file is read to its real end. `skip` is the position to start at, and
 * applies only to a file of CHUNK_SIZE bytes or more.
 */
export async function* fileChunks(read: Read, size?: number, skip = 0): AsyncGenerator<Uint8Array> {
  const isLong = size !== undefined && size >= CHUNK_SIZE;
  const chunkSize = size === undefined || isLong ? CHUNK_SIZE : Math.max(size + 1, 2 ** 14);
  const depth = isLong ? READ_AHEAD : 1;
  const buffers: Uint8Array[] = [];

  function readChunk(index: number): Promise<Uint8Array> {
    buffers[index % (depth + 1)] ??= (isLong && pool.pop()) || new Uint8Array(chunkSize);
    return fill(read, buffers[index % (depth + 1)], isLong ? skip + index * chunkSize : null);
  }

  try {
    yield* readAhead(readChunk, chunkSize, depth);
  } finally {
    for (const buffer of buffers) {
      buffer.fill(0);
      if (isLong && pool.length < MAX_POOLED) pool.push(buffer);
    }
  }
}
