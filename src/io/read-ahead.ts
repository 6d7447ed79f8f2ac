// Reads a file or a Blob in chunks, while the caller hashes an earlier one.

export const CHUNK_SIZE = 2 ** 20;

/** Reads in flight, where they can run side by side. */
export const DEPTH = 2;

/** Wiped buffers of CHUNK_SIZE, which files that have ended leave to the next. */
const spares: Uint8Array[] = [];
const MOST_SPARES = 9;

/** Keeps `depth` reads going. A chunk of less than `chunkSize` bytes is the last. */
export async function* readAhead(
  readChunk: (index: number) => Promise<Uint8Array>,
  chunkSize: number,
  depth: number,
): AsyncGenerator<Uint8Array> {
  const pending: Promise<Uint8Array>[] = [];
  let started = 0;
  const start = (): void => {
    const read = readChunk(started++);
    read.catch(() => {}); // Its failure is reported in its turn.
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

/** Reads at a position, or with null from where the file stands. Gives the count of bytes. */
export type Read = (target: Uint8Array, position: number | null) => number | Promise<number>;

/** Gives the buffer, or a shorter part of it if the file ends first. */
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
 * A chunk lasts until the next is asked for. `size` is given for a regular file that stands at
 * its start. It is only a hint: the file is read to its end. `skip` is for one of CHUNK_SIZE or more.
 */
export async function* fileChunks(read: Read, size?: number, skip = 0): AsyncGenerator<Uint8Array> {
  const long = size !== undefined && size >= CHUNK_SIZE;
  const chunkSize = size === undefined || long ? CHUNK_SIZE : Math.max(size + 1, 2 ** 14);
  const depth = long ? DEPTH : 1;
  const buffers: Uint8Array[] = [];

  function readChunk(index: number): Promise<Uint8Array> {
    buffers[index % (depth + 1)] ??= (long && spares.pop()) || new Uint8Array(chunkSize);
    return fill(read, buffers[index % (depth + 1)], long ? skip + index * chunkSize : null);
  }

  try {
    yield* readAhead(readChunk, chunkSize, depth);
  } finally {
    for (const buffer of buffers) {
      buffer.fill(0);
      if (long && spares.length < MOST_SPARES) spares.push(buffer);
    }
  }
}
