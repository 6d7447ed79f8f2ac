// Feeds a hash from readers, a piece at a time, between other work on the thread.
import type { OpenFile } from '../backends/contract.js';
import { spanOf, viewOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, endOfPiece, opensPair, writeUtf8 } from '../encoding/utf8.js';
import type { AsyncOptions, Facts } from '../types.js';
import { Offer } from './file-url.js';
import { Pacer } from './pacer.js';
import type { Chunk, Reader } from './source.js';

/** The hash that is fed. */
export interface Sink {
  update(data: Uint8Array | string): void;
  /** Starts another part. */
  next(): void;
  /** Takes in as much of the data's start as threads can in about this time. Returns the count. */
  share(data: Uint8Array | OpenFile, microseconds: number): number;
}

/** The slowest algorithm takes about a millisecond for this many bytes. */
const PIECE = 2 ** 16;

/** More than threads take in at once, and less than the longest Uint8Array. */
const MOST_SHARED = 2 ** 30;

/** In UTF-16 units. */
const TEXT_PIECE = 8192;
/** Where text is encoded to count its bytes. It is all zeros between calls. */
let scratch: Uint8Array | undefined;

export class Feed {
  readonly #facts: Facts;
  readonly #sink: Sink;
  readonly #readers: readonly Reader[];
  readonly #options: AsyncOptions;
  readonly #pacer = new Pacer();
  #done = 0;
  /** The last unit of the last piece of text, if no bytes have come since. */
  #lastUnit = '';
  /** Ends the current wait. Racing each wait with one lasting promise would leak. */
  #interrupt: ((reason: unknown) => void) | undefined;

  constructor(facts: Facts, sink: Sink, readers: readonly Reader[], options: AsyncOptions) {
    this.#facts = facts;
    this.#sink = sink;
    this.#readers = readers;
    this.#options = options;
  }

  /** Each reader after the first starts another part. */
  async run(): Promise<void> {
    const { signal } = this.#options;
    const abort = (): void => this.#interrupt?.(signal?.reason);
    this.#checkSignal();
    signal?.addEventListener('abort', abort);
    try {
      for (const reader of this.#readers) {
        if (reader !== this.#readers[0]) this.#sink.next();
        await this.#drain(reader);
      }
      if (this.#done === 0) this.#report();
      this.#checkSignal();
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  async #drain(reader: Reader): Promise<void> {
    this.#lastUnit = '';
    for (;;) {
      const chunk = await this.#wait(reader.read());
      if (chunk === undefined) return;
      for (let at: number | undefined = 0; at !== undefined; ) {
        if (this.#pacer.isDue()) await this.#wait(this.#pacer.pause());
        this.#checkSignal();
        at = this.#hashPiece(reader, chunk, at);
      }
    }
  }

  /** Returns where the chunk's next piece starts, if it has one. */
  #hashPiece({ argument }: Reader, chunk: Chunk, start: number): number | undefined {
    if (typeof chunk === 'string') {
      const end = endOfPiece(chunk, start, TEXT_PIECE);
      const piece = chunk.slice(start, end);
      this.#sink.update(piece);
      if (this.#options.onProgress) this.#advance(this.#bytesIn(piece));
      return end < chunk.length ? end : undefined;
    }
    if (chunk instanceof Offer) {
      const length = this.#share(chunk);
      chunk.position += length;
      this.#advance(length);
      return length > 0 ? chunk.position : undefined;
    }
    if (chunk.length > 0) this.#lastUnit = '';
    const span = spanOf(chunk.bytes);
    if (typeof span === 'string' || span.length < chunk.length) {
      throw new TypeError(
        `${this.#facts.name}: ${argument} was detached in mid-hash (transferred, or its buffer shrank)`,
      );
    }
    const next = (most: number): Uint8Array =>
      viewOf(span, start, Math.min(start + most, chunk.length));
    let length = this.#share(next(MOST_SHARED));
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
    const counted = opensPair(this.#lastUnit, 0) ? this.#lastUnit : '';
    const text = counted + piece;
    this.#lastUnit = text.slice(-1);
    scratch ??= new Uint8Array(BYTES_PER_UNIT * (TEXT_PIECE + 1));
    const length = writeUtf8(text, scratch, 0);
    scratch.fill(0, 0, length);
    return length - 3 * counted.length;
  }

  #share(data: Uint8Array | OpenFile): number {
    return this.#sink.share(data, this.#pacer.microsecondsLeft());
  }

  #advance(length: number): void {
    this.#done += length;
    if (length > 0) this.#report();
  }

  #report(): void {
    const { onProgress } = this.#options;
    if (onProgress === undefined) return;
    const total = totalOf(this.#readers);
    // A file may hold more than its size said.
    onProgress(this.#done, total !== undefined && total >= this.#done ? total : undefined);
  }

  #wait<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      promise.then(resolve, reject);
      this.#checkSignal();
    });
  }

  #checkSignal(): void {
    const { signal } = this.#options;
    if (signal?.aborted) throw signal.reason;
  }
}

function totalOf(readers: readonly Reader[]): number | undefined {
  let total = 0;
  for (const { size } of readers) {
    if (size === undefined) return undefined;
    total += size;
  }
  return total;
}
