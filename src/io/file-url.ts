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

/** A chunk that offers the rest of a file to threads. Who takes bytes moves the position past them. */
export class Offer implements OpenFile {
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

/** The chunks are those after the Offer's position. */
async function* chunksOf(
  open: () => Promise<FileHandle>,
  errors: SourceErrors,
): AsyncGenerator<Offer | Uint8Array> {
  const { fstatSync } = await nodeModule('fs');
  const file = await open();
  try {
    const stats = fstatSync(file.fd);
    const size = stats.isFile() ? stats.size : undefined;
    const isLong = size !== undefined && size >= CHUNK_SIZE;
    const offer = isLong ? new Offer(file.fd, fstatSync(file.fd, { bigint: true })) : undefined;
    if (offer) yield offer;
    yield* fileChunks(readerOf(file), size, offer?.position);
    if (size !== undefined && hasChanged(stats, fstatSync(file.fd))) throw errors.changed(CHANGED);
  } finally {
    await file.close();
  }
}

/**
 * A pipe or a terminal may keep its reader waiting for ever, and a thread that waits keeps the process
 * alive. So the event loop does the waiting, where it can: on macOS it misses a named pipe's end.
 */
async function openUnblocked(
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
  const mayWait = stats.isFIFO() || stats.isCharacterDevice();
  const unblocked = mayWait && (await openUnblocked(url, stats, errors));
  if (unblocked) return unblocked;

  let opening: Promise<FileHandle> | undefined;
  const chunks = fromIterator(chunksOf(() => (opening = open(url, 'r')), errors));
  if (!stats.isFIFO()) return chunks;
  return {
    ...chunks,
    async cancel(reason) {
      const ended = chunks.cancel(reason);
      // Only a writer frees the thread that waits for one, and there may be no thread to spare.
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
