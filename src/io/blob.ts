// Reads a Blob, either in ranges or to its real end, whatever size it reports.
import { randomBytes } from '../encoding/random.js';
import { type Chunks, fromIterator, type Ranges } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { CHANGED, type FileStats, hasChanged } from './file-change.js';
import { runtimeName } from './node.js';
import { CHUNK_SIZE, READ_AHEAD, readAhead } from './read-ahead.js';
import { fromWebStream } from './streams.js';

/** Some releases of Node crash on a slice that reaches this offset. */
const SLICE_LIMIT = 2 ** 31;

/** In Bun, a Blob that is backed by a file has `stat`. */
type AnyBlob = Blob & { stat?(): Promise<FileStats> | undefined };

/** Checks members rather than using `instanceof`, because the Blob may come from another realm. */
export const isBlob = (value: object): value is Blob =>
  typeof (value as Partial<Blob>).slice === 'function' && 'size' in value;

/** jsdom's Blob can be read only by a FileReader. */
async function contentsOf(blob: Blob): Promise<Uint8Array> {
  if (typeof blob.arrayBuffer === 'function') return new Uint8Array(await blob.arrayBuffer());
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(new Uint8Array(reader.result as ArrayBuffer));
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });
}

/** Once Bun has reported a file's size, it may read no further than that. So this asks a copy. */
export function sizeOf(blob: Blob): number | undefined {
  const { size } = runtimeName() === 'bun' ? blob.slice() : blob;
  return Number.isFinite(size) ? size : undefined;
}

const MARKER_LENGTH = 16;

/** Checks that `size` is the Blob's real size: random bytes appended to it must be at that offset. */
async function endsAt(blob: Blob, size: number): Promise<boolean> {
  const marker = randomBytes(MARKER_LENGTH);
  const found = await contentsOf(new Blob([blob, marker]).slice(size, size + marker.length));
  return marker.every((byte, i) => byte === found[i]);
}

/** Before 1.5, Bun's `stream()` may overrun a slice or never end, and stops at the size anyway. */
const isOldBun = (): boolean => /^1\.[0-4]\./.test(globalThis.process?.versions?.bun ?? '');

/**
 * Slices are preferred, because in Node and Deno `stream()` copies each of a Blob's parts whole. But a
 * slice stops at the reported size, which can be wrong for a file: Node reports it modulo 4 GiB, and
 * Bun reports the size that it saw first.
 */
async function canSlice(blob: Blob, size: number | undefined, file?: FileStats): Promise<boolean> {
  if (typeof blob.stream !== 'function') return true;
  if (size === undefined) return false;
  // A file under /proc has bytes but no size.
  if (file !== undefined) return isOldBun() && file.size > 0;
  if (runtimeName() !== 'node') return true;
  return size > CHUNK_SIZE && size + READ_AHEAD * CHUNK_SIZE < SLICE_LIMIT && endsAt(blob, size);
}

function slicesOf(blob: Blob, size = 0): AsyncGenerator<Uint8Array> {
  const readChunk = (index: number): Promise<Uint8Array> =>
    contentsOf(blob.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE));
  return readAhead(readChunk, CHUNK_SIZE, size > CHUNK_SIZE ? READ_AHEAD : 1);
}

/** From Chromium 120 on, a BYOB reader can fill our own buffer. That is twice as fast as slices. */
const hasByobReader = (blob: Blob): boolean =>
  /Chrome\/(?!9|1[01])/.test(globalThis.navigator?.userAgent) &&
  blob.stream === Blob.prototype.stream;

/**
 * Keeps readers alive. Chromium would garbage collect one that only its pending read refers to, and
 * that read would never settle.
 */
const activeReaders = /* @__PURE__ */ new Set<object>();

async function* readByob(blob: Blob): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader({ mode: 'byob' });
  activeReaders.add(reader);
  try {
    for (let buffer = new ArrayBuffer(CHUNK_SIZE / 4); ; ) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      yield value;
      buffer = value.buffer;
    }
  } finally {
    activeReaders.delete(reader);
    await reader.cancel();
  }
}

/** In Bun, stats the file behind a Blob. That throws for a missing file, whose Blob looks empty. */
async function statFile(
  blob: AnyBlob,
  size: number | undefined,
  errors: SourceErrors,
): Promise<FileStats | undefined> {
  const file = size === undefined ? undefined : await blob.stat?.();
  if (size === 0 && file?.size && isOldBun()) {
    throw errors.changed(
      'is empty, but its file is not (if that was written since, call Bun.file again)',
    );
  }
  return file;
}

export async function blobRanges(blob: Blob, errors: SourceErrors): Promise<Ranges> {
  const size = sizeOf(blob);
  await statFile(blob, size, errors);
  if (size === undefined) throw errors.invalid('must have a size, and so cannot be a pipe');
  const isNodeBlob =
    runtimeName() === 'node' && blob instanceof Blob && typeof blob.stream === 'function';
  if (isNodeBlob && !(size + MARKER_LENGTH < SLICE_LIMIT && (await endsAt(blob, size)))) {
    throw errors.invalid(
      'is a Blob of 2 GiB or more, which Node cannot slice (pass a file: URL)',
      RangeError,
    );
  }
  return { size, read: (start, end) => contentsOf(blob.slice(start, end)) };
}

export async function openBlob(
  blob: AnyBlob,
  size: number | undefined,
  errors: SourceErrors,
): Promise<Chunks> {
  const file = await statFile(blob, size, errors);
  const chunks = (await canSlice(blob, size, file))
    ? fromIterator(hasByobReader(blob) ? readByob(blob) : slicesOf(blob, size))
    : fromWebStream(blob.stream());
  let length = 0;
  return {
    ...chunks,
    async next() {
      const result = await chunks.next();
      if (!result.done) {
        length += (result.value as Uint8Array).byteLength;
      } else if (file && hasChanged(file, (await blob.stat?.()) as FileStats)) {
        throw errors.changed(CHANGED);
      } else if (length < (size ?? 0)) {
        throw errors.changed(`ended after ${length} of its ${size} bytes`);
      }
      return result;
    },
  };
}
