// Feeds a hasher from readers, a piece at a time, between other work on the thread.
import { share } from '../api/hasher.js';
import { encodePiece, endOfPiece } from '../api/message.js';
import { opensPair } from '../api/well-formed.js';
import type { AsyncOptions, Facts, Hasher, VectorHasher } from '../types.js';
import { spanOf, viewOf } from '../views.js';
import { OpenFile } from './file-url.js';
import { Pacer } from './pacer.js';
import type { Chunk, Reader } from './source.js';

/** The slowest kernel takes about a millisecond for this many bytes. */
const PIECE = 2 ** 16;

/** More than threads take in at once, and less than the longest Uint8Array. */
const OFFER = 2 ** 30;

export class Feed {
  readonly #facts: Facts;
  readonly #hasher: Hasher;
  readonly #readers: readonly Reader[];
  readonly #options: AsyncOptions;
  readonly #pacer = new Pacer();
  #done = 0;
  /** The last unit of the last piece of text, if no bytes have come since. */
  #lastUnit = '';
  /** Ends the current wait. Racing each wait with one lasting promise would leak. */
  #interrupt: ((reason: unknown) => void) | undefined;

  constructor(facts: Facts, hasher: Hasher, readers: readonly Reader[], options: AsyncOptions) {
    this.#facts = facts;
    this.#hasher = hasher;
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
        if (reader !== this.#readers[0]) (this.#hasher as VectorHasher).next();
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
      let at = 0;
      do {
        if (this.#pacer.isDue()) await this.#wait(this.#pacer.pause());
        this.#checkSignal();
        at = this.#hashPiece(reader, chunk, at);
      } while (at < chunk.length);
    }
  }

  /** Returns where the next piece starts. */
  #hashPiece({ argument }: Reader, chunk: Chunk, start: number): number {
    if (typeof chunk === 'string') {
      const end = endOfPiece(chunk, start);
      const piece = chunk.slice(start, end);
      this.#hasher.update(piece);
      if (this.#options.onProgress) this.#advance(this.#bytesIn(piece));
      return end;
    }
    if (chunk.length > 0) this.#lastUnit = '';
    if (chunk.bytes instanceof OpenFile) {
      const length = this.#share(chunk.bytes);
      chunk.bytes[0] += length;
      this.#advance(length);
      // It keeps its own position, and ends when threads take no more.
      return length > 0 ? 0 : chunk.length;
    }
    const span = spanOf(chunk.bytes);
    if (typeof span === 'string' || span.length < chunk.length) {
      throw new TypeError(
        `${this.#facts.name}: ${argument} was detached in mid-hash (transferred, or its buffer shrank)`,
      );
    }
    const next = (most: number): Uint8Array =>
      viewOf(span, start, Math.min(start + most, chunk.length));
    let length = this.#share(next(OFFER));
    if (length === 0) {
      const piece = next(PIECE);
      this.#hasher.update(piece);
      length = piece.length;
    }
    this.#advance(length);
    return start + length;
  }

  /** The first half of a pair has counted as the 3 bytes of U+FFFD, so the second counts as 1. */
  #bytesIn(piece: string): number {
    const counted = opensPair(this.#lastUnit, 0) ? this.#lastUnit : '';
    const text = counted + piece;
    this.#lastUnit = text.slice(-1);
    return encodePiece(text).fill(0).length - 3 * counted.length;
  }

  #share(data: ArrayBufferView): number {
    return share(this.#hasher, data, this.#pacer.microsecondsLeft());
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
