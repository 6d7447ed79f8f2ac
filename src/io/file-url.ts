// Reads the file that a URL names.
import type { BigIntStats, Stats } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import type { OpenFile } from '../backends/contract.js';
import { type Chunks, fromIterator, type Ranges } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { CHANGED, hasChanged } from './file-change.js';
import { nodeModule, runtimeName } from './node.js';
import { CHUNK_SIZE, fileChunks, fill, type Read } from './read-ahead.js';
import { fromNodeStream } from './streams.js';

/**
 * A chunk that stands for the rest of an open file, so that threads can read it themselves. The
 * consumer advances `position` past the bytes that it has hashed.
 */
export class FileCursor implements OpenFile {
  readonly descriptor: number;
  readonly device: bigint;
  readonly inode: bigint;
  position = 0;

  constructor(descriptor: number, { dev, ino }: BigIntStats) {
    this.descriptor = descriptor;
    // A mock of node:fs may give numbers.
    this.device = BigInt(dev);
    this.inode = BigInt(ino);
  }
}

const readerOf =
  (file: FileHandle): Read =>
  async (target, position) =>
    (await file.read(target, 0, target.length, position)).bytesRead;

/** A long file first yields a FileCursor. Ordinary chunks then continue from the cursor's position. */
async function* chunksOf(
  open: () => Promise<FileHandle>,
  errors: SourceErrors,
): AsyncGenerator<FileCursor | Uint8Array> {
  const { fstatSync } = await nodeModule('fs');
  const file = await open();
  try {
    const stats = fstatSync(file.fd);
    const size = stats.isFile() ? stats.size : undefined;
    const isLong = size !== undefined && size >= CHUNK_SIZE;
    const cursor = isLong
      ? new FileCursor(file.fd, fstatSync(file.fd, { bigint: true }))
      : undefined;
    if (cursor) yield cursor;
    yield* fileChunks(readerOf(file), size, cursor?.position);
    if (size !== undefined && hasChanged(stats, fstatSync(file.fd))) throw errors.changed(CHANGED);
  } finally {
    await file.close();
  }
}

/**
 * A read from a pipe or a terminal may block for ever, and a blocked thread keeps the process alive.
 * So these are read through the event loop, but only in Node on Linux: on macOS the event loop misses
 * the end of a named pipe.
 */
async function openNonBlocking(
  url: URL,
  stats: Stats,
  errors: SourceErrors,
): Promise<Chunks | undefined> {
  if (runtimeName() !== 'node' || globalThis.process.platform !== 'linux') return undefined;
  const [fs, net, tty] = await Promise.all([
    nodeModule('fs'),
    nodeModule('net'),
    nodeModule('tty'),
  ]);
  const fd = fs.openSync(url, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  if (stats.isFIFO()) return fromNodeStream(new net.Socket({ fd, writable: false }), errors);
  if (tty.isatty(fd)) return fromNodeStream(new tty.ReadStream(fd), errors);
  fs.closeSync(fd);
  return undefined;
}

/** `onSize` is called for a regular file. */
export async function openUrl(
  url: URL,
  onSize: (size: number) => void,
  errors: SourceErrors,
): Promise<Chunks> {
  const { open, stat } = await nodeModule('fs/promises');
  const stats = await stat(url);
  if (stats.isFile()) onSize(stats.size);
  const mayBlock = stats.isFIFO() || stats.isCharacterDevice();
  const nonBlocking = mayBlock && (await openNonBlocking(url, stats, errors));
  if (nonBlocking) return nonBlocking;

  let opening: Promise<FileHandle> | undefined;
  const chunks = fromIterator(chunksOf(() => (opening = open(url, 'r')), errors));
  if (!stats.isFIFO()) return chunks;
  return {
    ...chunks,
    async cancel(reason) {
      const ended = chunks.cancel(reason);
      // A thread may be blocked in `open` until the pipe has a writer, so become one. Do it
      // synchronously, because the pool may have no free thread.
      const { closeSync, constants, openSync } = await nodeModule('fs');
      const writer = openSync(url, constants.O_RDWR | constants.O_NONBLOCK);
      await Promise.allSettled([opening]);
      closeSync(writer);
      return ended;
    },
  };
}

/** Each read opens the file, so there is nothing to close. */
export async function urlRanges(url: URL, errors: SourceErrors): Promise<Ranges> {
  const { open, stat } = await nodeModule('fs/promises');
  const stats = await stat(url);
  if (!stats.isFile()) throw errors.invalid('must name a regular file');
  return {
    size: stats.size,
    async read(start, end) {
      const file = await open(url, 'r');
      try {
        return await fill(readerOf(file), new Uint8Array(end - start), start);
      } finally {
        await file.close();
      }
    },
  };
}
