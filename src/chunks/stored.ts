// Gives one shape to every place where a signed stream may lie.
import { readSpan } from '../arguments.js';
import { typeName, viewOf } from '../encoding/bytes.js';
import { nodeModule, runtimeName } from '../io/node.js';
import { checkWithin, factsOf } from './arguments.js';
import type { RangeReader } from './types.js';

const NAME = 'openSigned';

export interface Stored {
  readonly size: number;
  /** Calls `use` with exactly these bytes, which last no longer than that call. */
  read<T>(start: number, end: number, use: (bytes: Uint8Array) => T): Promise<T>;
}

function ofBlob(blob: Blob): RangeReader {
  const { size } = blob;
  // A slice that reaches so far aborts some releases.
  if (runtimeName() === 'node' && size >= 2 ** 31) {
    throw new RangeError(
      `${NAME}: file is a Blob of 2 GiB or more, which Node cannot slice (pass a file: URL)`,
    );
  }
  return { size, read: (start, end) => blob.slice(start, end).arrayBuffer() };
}

/** Each read opens the file, so there is nothing to close. The tags show if it has become another. */
async function ofUrl(url: URL): Promise<RangeReader> {
  if (url.protocol !== 'file:' || !runtimeName()) {
    throw new TypeError(
      `${NAME}: file is a URL that cannot be opened here (pass { size, read } to fetch its ranges)`,
    );
  }
  const { open, stat } = await nodeModule('fs/promises');
  const stats = await stat(url);
  if (!stats.isFile()) throw new TypeError(`${NAME}: file must name a regular file`);
  return {
    size: stats.size,
    async read(start, end) {
      const bytes = new Uint8Array(end - start);
      const file = await open(url, 'r');
      try {
        let filled = 0;
        while (filled < bytes.length) {
          const { bytesRead } = await file.read(
            bytes,
            filled,
            end - start - filled,
            start + filled,
          );
          if (bytesRead === 0) break;
          filled += bytesRead;
        }
        return bytes.subarray(0, filled);
      } finally {
        await file.close();
      }
    },
  };
}

/** They are told by their members, as they may be of any realm. */
async function readerOf(value: unknown): Promise<RangeReader> {
  const file: Partial<RangeReader & Blob & URL> = Object(value);
  if ('size' in file && typeof file.read === 'function') return file as RangeReader;
  if ('size' in file && typeof file.slice === 'function') return ofBlob(file as Blob);
  if (typeof file.href === 'string') return ofUrl(new URL(file.href));
  const hint = typeof value === 'string' ? ' (pathToFileURL turns a path into a URL)' : '';
  throw new TypeError(
    `${NAME}: file must be a Blob, a file: URL or { size, read }, got ${typeName(value)}${hint}`,
  );
}

export async function storedIn(file: unknown): Promise<Stored> {
  const reader = await readerOf(file);
  const { size } = reader;
  checkWithin(NAME, 'file.size', size);
  return {
    size,
    async read(start, end, use) {
      const result = await reader.read(start, end);
      const span = readSpan(factsOf(NAME), 'the result of file.read', 'bytes', result);
      if (span.length === end - start) return use(viewOf(span));
      const hint = span.length > end - start ? ' (end is exclusive; was the range ignored?)' : '';
      throw new Error(
        `${NAME}: reading from ${start} to ${end} must give ${end - start} bytes, got ${span.length}${hint}`,
      );
    },
  };
}
