// Feeds a hash from its sources one piece at a time, and pauses so that other work can run.
import type { OpenFile } from '../backends/contract.js';
import { spanOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, endOfPiece, isHighSurrogate, writeUtf8 } from '../encoding/utf8.js';
import type { AlgorithmInfo, AsyncOptions } from '../types/index.js';
import { checkSignal, onAbort, reasonOf } from './abort.js';
import type { Chunks } from './chunks.js';
import { sourceErrors } from './errors.js';
import { FileCursor } from './file-url.js';
import { Pacer, recordWork } from './pacer.js';
import { createSemaphore, MAX_CONCURRENT_READS, type Semaphore } from './semaphore.js';
import { type Chunk, chunkOf, type Reader } from './source.js';

/** The state of the hash that is being fed. */
export interface Sink {
  update(data: Uint8Array | string): void;
  /** Starts another part. */
  next(): void;
  /** Hashes as much of the data as threads can in about this time. Returns the number of bytes. */
  updateParallel(data: Uint8Array | OpenFile, microseconds: number): number;
}

/** The slowest algorithm takes about a millisecond for this many bytes. */
export const PIECE = 2 ** 16;

/** More than threads hash in one call, and less than the longest Uint8Array. */
const MAX_PARALLEL = 2 ** 30;

/**
 * How many hashes run at once. The others wait, using almost no memory. Files and Blobs have lower
 * limits, because each needs buffers for its chunks. Those of `LONG_FILE` bytes or more have their
 * own semaphore, so that they never hold up short ones.
 */
const SEMAPHORES = {
  messages: /* @__PURE__ */ createSemaphore(64),
  shortFiles: /* @__PURE__ */ createSemaphore(MAX_CONCURRENT_READS),
  longFiles: /* @__PURE__ */ createSemaphore(8),
};
const LONG_FILE = 2 ** 26;
const semaphoreFor = (size: number): Semaphore =>
  size < LONG_FILE ? SEMAPHORES.shortFiles : SEMAPHORES.longFiles;

/** The length of a piece of text, in UTF-16 code units. */
const TEXT_PIECE = 8192;
/** Text is encoded here to count its bytes. It is all zeros between calls. */
let scratch: Uint8Array | undefined;

export class Feed {
  readonly #algorithm: AlgorithmInfo;
  readonly #sink: Sink;
  readonly #readers: readonly Reader[];
  readonly #options: AsyncOptions;
  readonly #pacer = new Pacer();
  #semaphore: Semaphore | undefined;
  #acquiring: Promise<void> | undefined;
  #done = 0;
  /** The total size in bytes of the first `#sized` readers. */
  #total = 0;
  #sized = 0;
  /** The last code unit of the previous piece of text, unless bytes have followed it. */
  #lastUnit = '';
  /** Rejects the current wait. Racing every wait against one long-lived promise would leak memory. */
  #interrupt: ((reason: unknown) => void) | undefined;

  constructor(
    algorithm: AlgorithmInfo,
    sink: Sink,
    readers: readonly Reader[],
    options: AsyncOptions,
  ) {
    this.#algorithm = algorithm;
    this.#sink = sink;
    this.#readers = readers;
    this.#options = options;
  }

  /** Each reader after the first starts another part. */
  async run(): Promise<void> {
    const { signal } = this.#options;
    checkSignal(signal);
    const unsubscribe = signal && onAbort(signal, () => this.#interrupt?.(reasonOf(signal)));
    try {
      for (const reader of this.#readers) {
        const { message, chunks } = reader;
        if (reader !== this.#readers[0]) this.#sink.next();
        const semaphore = chunks
          ? chunks.open && semaphoreFor(reader.size ?? 0)
          : SEMAPHORES.messages;
        const acquiring = this.#switchTo(semaphore);
        // A stream must be read without any delay, because it may already be flowing.
        if (semaphore) await acquiring;
        this.#lastUnit = '';
        await (chunks ? this.#drain(reader, chunks) : this.#hashChunk(reader, message as Chunk));
      }
      if (this.#done === 0) this.#report();
    } finally {
      this.#switchTo(undefined);
      unsubscribe?.();
    }
  }

  /** Releases the current semaphore, and acquires `next` if there is one. */
  #switchTo(next: Semaphore | undefined): Promise<void> | undefined {
    const semaphore = this.#semaphore;
    if (next === semaphore) return undefined;
    // After an abort, the permit may not have been granted yet.
    if (this.#acquiring) this.#acquiring.then(semaphore?.release);
    else semaphore?.release();
    this.#semaphore = next;
    this.#acquiring = next?.acquire();
    return this.#acquiring && this.#wait(this.#acquiring);
  }

  async #drain(reader: Reader, chunks: Chunks): Promise<void> {
    if (chunks.open) {
      await this.#wait(chunks.open());
      // A file's size is known only now. A source with no size may never end, so it holds no permit.
      await this.#switchTo(reader.size === undefined ? undefined : semaphoreFor(reader.size));
    }
    for (;;) {
      // A faulty iterator may return nothing, which is then refused as a chunk.
      const { done, value } = (await this.#wait(chunks.next())) ?? {};
      if (done) return;
      await this.#hashChunk(
        reader,
        chunkOf(this.#algorithm, `a chunk of ${reader.argument}`, value),
      );
    }
  }

  async #hashChunk(reader: Reader, chunk: Chunk): Promise<void> {
    for (let at: number | undefined = 0; at !== undefined; ) {
      let now = performance.now();
      if (this.#pacer.left(now) === 0) {
        await this.#pacer.pause();
        now = performance.now();
      }
      checkSignal(this.#options.signal);
      const before = this.#done;
      at = this.#hashPiece(reader, chunk, at, 1000 * this.#pacer.left(now));
      recordWork(this.#done - before, now);
    }
  }

  /** Returns where the chunk's next piece starts, or undefined after the last. */
  #hashPiece(
    { argument }: Reader,
    chunk: Chunk,
    start: number,
    microseconds: number,
  ): number | undefined {
    if (typeof chunk === 'string') {
      const end = endOfPiece(chunk, start, TEXT_PIECE);
      const piece = chunk.slice(start, end);
      this.#sink.update(piece);
      this.#advance(this.#options.onProgress ? this.#utf8Length(piece) : piece.length);
      return end < chunk.length ? end : undefined;
    }
    if (chunk instanceof FileCursor) {
      const length = this.#sink.updateParallel(chunk, microseconds);
      chunk.position += length;
      this.#advance(length);
      return length > 0 ? chunk.position : undefined;
    }
    if (chunk.length > 0) this.#lastUnit = '';
    const span = spanOf(chunk.bytes);
    if (typeof span === 'string' || span.length < chunk.length) {
      const problem = 'was detached in mid-hash (transferred, or its buffer shrank)';
      throw sourceErrors(this.#algorithm.name, argument).used(problem);
    }
    const next = (maxLength: number): Uint8Array =>
      viewOf(span, start, Math.min(start + maxLength, chunk.length));
    let length = this.#sink.updateParallel(next(MAX_PARALLEL), microseconds);
    if (length === 0) {
      const piece = next(PIECE);
      this.#sink.update(piece);
      length = piece.length;
    }
    this.#advance(length);
    return start + length < chunk.length ? start + length : undefined;
  }

  /**
   * The piece's length in UTF-8. If a surrogate pair is split between pieces, its first half has
   * already counted as the 3 bytes of U+FFFD, so its second half counts as 1.
   */
  #utf8Length(piece: string): number {
    const counted = isHighSurrogate(this.#lastUnit, 0) ? this.#lastUnit : '';
    const text = counted + piece;
    this.#lastUnit = text.slice(-1);
    scratch ??= new Uint8Array(BYTES_PER_UNIT * (TEXT_PIECE + 1));
    const length = writeUtf8(text, scratch, 0);
    scratch.fill(0, 0, length);
    return length - 3 * counted.length;
  }

  #advance(length: number): void {
    this.#done += length;
    if (length > 0) this.#report();
  }

  #report(): void {
    const { onProgress } = this.#options;
    if (onProgress === undefined) return;
    const readers = this.#readers;
    // A file's size is known only once it has been opened.
    for (; readers[this.#sized]?.size !== undefined; this.#sized++) {
      this.#total += readers[this.#sized].size as number;
    }
    // A file may hold more than its size said.
    const isKnown = this.#sized === readers.length && this.#total >= this.#done;
    onProgress(this.#done, isKnown ? this.#total : undefined);
  }

  #wait<T>(promise: T | Promise<T>): Promise<T> {
    const { signal } = this.#options;
    if (signal === undefined) return Promise.resolve(promise);
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      Promise.resolve(promise).then(resolve, reject);
      checkSignal(signal);
    });
  }
}
