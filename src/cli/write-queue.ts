// Writes one batch of a stream's output while the next is computed, and reuses the arrays.
import type { Allocate, Piece } from '../chunks/format.js';

/** In bytes. The producer waits once this much is queued. */
const MAX_QUEUED = 2 ** 22;

export class WriteQueue {
  readonly #free: Piece[] = [];
  #queued: Piece[] = [];
  #queuedBytes = 0;
  /** The batch that is being written. After a failure it stays here, rejected. */
  #writing: Promise<void> | undefined;
  readonly #write: (batch: readonly Piece[]) => Promise<void>;

  constructor(write: (batch: readonly Piece[]) => Promise<void>) {
    this.#write = write;
  }

  readonly allocate: Allocate = (length) =>
    this.#free.at(-1)?.length === length ? (this.#free.pop() as Piece) : new Uint8Array(length);

  async add(pieces: Iterable<Piece>): Promise<void> {
    for (const piece of pieces) {
      this.#queued.push(piece);
      this.#queuedBytes += piece.length;
    }
    if (this.#writing === undefined) this.#writeNext();
    else if (this.#queuedBytes >= MAX_QUEUED) await this.#writing;
  }

  /** Waits until everything has been written. */
  async drain(): Promise<void> {
    if (this.#writing === undefined) this.#writeNext();
    while (this.#writing) await this.#writing;
  }

  wipe(): void {
    for (const piece of [...this.#free, ...this.#queued]) piece.fill(0);
  }

  #writeNext(): void {
    const batch = this.#queued;
    this.#queued = [];
    this.#queuedBytes = 0;
    this.#writing = batch.length === 0 ? undefined : this.#writeBatch(batch);
    this.#writing?.catch(() => {}); // It is thrown where it is awaited.
  }

  async #writeBatch(batch: readonly Piece[]): Promise<void> {
    try {
      await this.#write(batch);
    } finally {
      this.#free.push(...batch);
    }
    this.#writeNext();
  }
}
