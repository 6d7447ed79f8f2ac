// Reads a Blob: all of it, whatever it gives as its size, or ranges of it.
import { randomBytes } from '../encoding/random.js';
import { type Chunks, fromIterator, type Ranges } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { CHANGED, hasChanged, type Stamp } from './file-change.js';
import { runtimeName } from './node.js';
import { CHUNK_SIZE, DEPTH, readAhead } from './read-ahead.js';
import { fromWebStream } from './streams.js';

/** A slice that reaches this far aborts some releases of Node. */
const SLICE_LIMIT = 2 ** 31;

/** In Bun, a Blob tells of the file behind it, if it has one. */
type AnyBlob = Blob & { stat?(): Promise<Stamp> | undefined };

/** It is told by its members, as it may be of any realm. */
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

/** Once Bun has given a file's size, it may read no further than that. So a copy is asked. */
export function sizeOf(blob: Blob): number | undefined {
  const { size } = runtimeName() === 'bun' ? blob.slice() : blob;
  return Number.isFinite(size) ? size : undefined;
}

const MARK_LENGTH = 16;

/** Whether random bytes that are put behind the Blob are found where its size says. */
async function endsAt(blob: Blob, size: number): Promise<boolean> {
  const mark = randomBytes(MARK_LENGTH);
  const found = await contentsOf(new Blob([blob, mark]).slice(size, size + mark.length));
  return mark.every((byte, i) => byte === found[i]);
}

/** Before 1.5, Bun's `stream()` may overrun a slice or never end, and stops at the size anyway. */
const isOldBun = (): boolean => /^1\.[0-4]\./.test(globalThis.process?.versions?.bun ?? '');

/**
 * Slices come first, since Node's and Deno's `stream()` copy each of a Blob's parts whole. But a slice
 * stops at the size. For a file's Blob, Node gives that modulo 4 GiB, and Bun as it first found it.
 */
async function canSlice(blob: Blob, size: number | undefined, file?: Stamp): Promise<boolean> {
  if (typeof blob.stream !== 'function') return true;
  if (size === undefined) return false;
  // A file under /proc has bytes but no size.
  if (file !== undefined) return isOldBun() && file.size > 0;
  if (runtimeName() !== 'node') return true;
  return size > CHUNK_SIZE && size + DEPTH * CHUNK_SIZE < SLICE_LIMIT && endsAt(blob, size);
}

function slicesOf(blob: Blob, size = 0): AsyncGenerator<Uint8Array> {
  const readChunk = (index: number): Promise<Uint8Array> =>
    contentsOf(blob.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE));
  return readAhead(readChunk, CHUNK_SIZE, size > CHUNK_SIZE ? DEPTH : 1);
}

/** Chromium reads slices at half the speed of a stream that fills our buffer, as it can from 120 on. */
const canFill = (blob: Blob): boolean =>
  /Chrome\/(?!9|1[01])/.test(globalThis.navigator?.userAgent) &&
  blob.stream === Blob.prototype.stream;

/** Chromium would collect a reader that only its own read waits for, and that read would never end. */
const filling = /* @__PURE__ */ new Set<object>();

async function* filledFrom(blob: Blob): AsyncGenerator<Uint8Array> {
  const lock = blob.stream().getReader({ mode: 'byob' });
  filling.add(lock);
  try {
    for (let buffer = new ArrayBuffer(CHUNK_SIZE / 4); ; ) {
      const { done, value } = await lock.read(new Uint8Array(buffer));
      if (done) return;
      yield value;
      buffer = value.buffer;
    }
  } finally {
    filling.delete(lock);
    await lock.cancel();
  }
}

/** In Bun, looks at the file behind a Blob. That throws if it is missing, where its size would be 0. */
async function fileBehind(
  blob: AnyBlob,
  size: number | undefined,
  errors: SourceErrors,
): Promise<Stamp | undefined> {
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
  await fileBehind(blob, size, errors);
  if (size === undefined) throw errors.invalid('must have a size, and so cannot be a pipe');
  const isNodes =
    runtimeName() === 'node' && blob instanceof Blob && typeof blob.stream === 'function';
  if (isNodes && !(size + MARK_LENGTH < SLICE_LIMIT && (await endsAt(blob, size)))) {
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
  const file = await fileBehind(blob, size, errors);
  const chunks = (await canSlice(blob, size, file))
    ? fromIterator(canFill(blob) ? filledFrom(blob) : slicesOf(blob, size))
    : fromWebStream(blob.stream());
  let length = 0;
  return {
    ...chunks,
    async next() {
      const result = await chunks.next();
      if (!result.done) {
        length += (result.value as Uint8Array).byteLength;
      } else if (file && hasChanged(file, (await blob.stat?.()) as Stamp)) {
        throw errors.changed(CHANGED);
      } else if (length < (size ?? 0)) {
        throw errors.changed(`ended after ${length} of its ${size} bytes`);
      }
      return result;
    },
  };
}
