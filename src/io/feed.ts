// Feeds a hash from readers, a piece at a time, between other work on the thread.
import type { OpenFile } from '../backends/contract.js';
import { spanOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, endOfPiece, isHighSurrogate, writeUtf8 } from '../encoding/utf8.js';
import type { AlgorithmInfo, AsyncOptions } from '../types/index.js';
import { checkSignal, onAbort, reasonOf } from './abort.js';
import type { Chunks } from './chunks.js';
import { sourceErrors } from './errors.js';
import { Offer } from './file-url.js';
import { charge, Pacer } from './pacer.js';
import { READS_AT_ONCE, type Room, roomFor } from './room.js';
import { type Chunk, chunkOf, type Reader } from './source.js';

/** The hash that is fed. */
export interface Sink {
  update(data: Uint8Array | string): void;
  /** Starts another part. */
  next(): void;
  /** Takes in as much of the data's start as threads can in about this time. Returns the count. */
  updateParallel(data: Uint8Array | OpenFile, microseconds: number): number;
}

/** The slowest algorithm takes about a millisecond for this many bytes. */
export const PIECE = 2 ** 16;

/** More than threads take in at once, and less than the longest Uint8Array. */
const MOST_SHARED = 2 ** 30;

/**
 * So many hashes work at a time, and the others wait with next to no memory. A file or a Blob needs
 * room for its chunks. From `LONG` bytes on it has a room of its own, where it holds up no short one.
 */
const ROOMS = {
  messages: /* @__PURE__ */ roomFor(64),
  short: /* @__PURE__ */ roomFor(READS_AT_ONCE),
  long: /* @__PURE__ */ roomFor(8),
};
const LONG = 2 ** 26;
const roomOf = (size: number): Room => (size < LONG ? ROOMS.short : ROOMS.long);

/** In UTF-16 units. */
const TEXT_PIECE = 8192;
/** Where text is encoded to count its bytes. It is all zeros between calls. */
let scratch: Uint8Array | undefined;

export class Feed {
  readonly #algorithm: AlgorithmInfo;
  readonly #sink: Sink;
  readonly #readers: readonly Reader[];
  readonly #options: AsyncOptions;
  readonly #pacer = new Pacer();
  #room: Room | undefined;
  #entering: Promise<void> | undefined;
  #done = 0;
  /** The bytes of the first `#sized` readers. */
  #total = 0;
  #sized = 0;
  /** The last unit of the last piece of text, if no bytes have come since. */
  #lastUnit = '';
  /** Ends the current wait. Racing each wait with one lasting promise would leak. */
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
    const forget = signal && onAbort(signal, () => this.#interrupt?.(reasonOf(signal)));
    try {
      for (const reader of this.#readers) {
        const { message, chunks } = reader;
        if (reader !== this.#readers[0]) this.#sink.next();
        const room = chunks ? chunks.open && roomOf(reader.size ?? 0) : ROOMS.messages;
        const entering = this.#moveTo(room);
        // A stream is read at once, for it may be flowing.
        if (room) await entering;
        this.#lastUnit = '';
        await (chunks ? this.#drain(reader, chunks) : this.#hashChunk(reader, message as Chunk));
      }
      if (this.#done === 0) this.#report();
    } finally {
      this.#moveTo(undefined);
      forget?.();
    }
  }

  /** Gives up its place, and waits for one in another room. */
  #moveTo(next: Room | undefined): Promise<void> | undefined {
    const room = this.#room;
    if (next === room) return undefined;
    // After an abort, it may not have got that place yet.
    if (this.#entering) this.#entering.then(room?.leave);
    else room?.leave();
    this.#room = next;
    this.#entering = next?.enter();
    return this.#entering && this.#wait(this.#entering);
  }

  async #drain(reader: Reader, chunks: Chunks): Promise<void> {
    if (chunks.open) {
      await this.#wait(chunks.open());
      // A file's size is known only now. A source of no size may never end.
      await this.#moveTo(reader.size === undefined ? undefined : roomOf(reader.size));
    }
    for (;;) {
      const { done, value } = await this.#wait(chunks.next());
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
      charge(this.#done - before, now);
    }
  }

  /** Returns where the chunk's next piece starts, if it has one. */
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
      this.#advance(this.#options.onProgress ? this.#bytesIn(piece) : piece.length);
      return end < chunk.length ? end : undefined;
    }
    if (chunk instanceof Offer) {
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
    const next = (most: number): Uint8Array =>
      viewOf(span, start, Math.min(start + most, chunk.length));
    let length = this.#sink.updateParallel(next(MOST_SHARED), microseconds);
    if (length === 0) {
      const piece = next(PIECE);
      this.#sink.update(piece);
      length = piece.length;
    }
    this.#advance(length);
    return start + length < chunk.length ? start + length : undefined;
  }

  /** The first half of a pair has counted as the 3 bytes of U+FFFD, so the second counts as 1. */
  #bytesIn(piece: string): number {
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
