// Sends a file to the disk while it is still being written, so that little is left to wait for at its end.
import { fdatasync, fsync } from 'node:fs';
import { promisify } from 'node:util';

/** How many bytes are written before the next flush may start. */
const STEP = 2 ** 24;

export class Flusher {
  readonly #file: number;
  #unflushed = 0;
  /** After a failure it stays here, rejected, since Linux reports a failed write only once. */
  #flushing: Promise<void> | undefined;

  constructor(file: number) {
    this.#file = file;
  }

  wrote(batch: readonly Uint8Array[]): void {
    for (const bytes of batch) this.#unflushed += bytes.length;
    if (this.#unflushed < STEP || this.#flushing) return;
    this.#unflushed = 0;
    this.#flushing = promisify(fdatasync)(this.#file);
    this.#flushing.then(
      () => (this.#flushing = undefined),
      () => {},
    );
  }

  /** Once this resolves, a power failure loses nothing. */
  async finish(): Promise<void> {
    await this.#flushing;
    await promisify(fsync)(this.#file);
  }
}
