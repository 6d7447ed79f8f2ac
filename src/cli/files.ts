// Reads the files that the command is given.
import { closeSync, fstatSync, openSync, read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { CHUNK_SIZE, fileChunks, type Read } from '../streams/read-ahead.js';
import { toBytes } from './output.js';

export const STANDARD_INPUT = '-';

/** For pipes and short files, where a trip to another thread costs more than it saves. */
function readNow(file: number, target: Uint8Array): number | Promise<number> {
  try {
    return readSync(file, target);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EOF') return 0; // A closed pipe on Windows.
    if (code !== 'EAGAIN') throw error;
    // Another process has made the pipe non-blocking.
    return new Promise((resolve) => setTimeout(resolve, 1)).then(() => readNow(file, target));
  }
}

/** `onSize` is called before the first chunk, if the size is known. */
export async function* chunksOf(
  name: string,
  onSize?: (size: number) => void,
): AsyncGenerator<Uint8Array> {
  const named = name !== STANDARD_INPUT;
  const file = named ? openSync(toBytes(name), 'r') : 0;
  try {
    const stats = fstatSync(file);
    const size = stats.isFile() ? stats.size : undefined;
    if (size !== undefined) onSize?.(size);
    const readInto: Read =
      size !== undefined && size >= CHUNK_SIZE
        ? async (target, position) =>
            (await promisify(read)(file, target, 0, target.length, position)).bytesRead
        : (target) => readNow(file, target);
    // Standard input need not stand at its start.
    yield* fileChunks(readInto, named ? size : undefined);
  } finally {
    if (named) closeSync(file);
  }
}
