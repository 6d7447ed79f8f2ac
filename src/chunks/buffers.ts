// Collects input pieces of any size into arrays of a fixed size.
import { readSpan } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
import { sourceErrors } from '../io/errors.js';
import { infoFor } from './arguments.js';

/** A piece of the input, and how much of it has been consumed. */
export class Cursor {
  readonly #caller: string;
  readonly #bytes: Uint8Array;
  readonly #length: number;
  #at = 0;

  constructor(caller: string, expected: string, piece: unknown) {
    this.#caller = caller;
    this.#bytes = viewOf(readSpan(infoFor(caller), 'each piece', expected, piece));
    this.#length = this.#bytes.length;
  }

  get isDone(): boolean {
    return this.#at === this.#length;
  }

  next(maxLength: number): Uint8Array {
    // Other code has run since the last call, and may have detached the buffer.
    if (this.#bytes.length !== this.#length) {
      const problem = 'was detached before its write had finished';
      throw sourceErrors(this.#caller, 'a piece').used(problem);
    }
    const part = this.#bytes.subarray(this.#at, this.#at + maxLength);
    this.#at += part.length;
    return part;
  }
}

const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/**
 * Cuts pieces into runs of `size` bytes. Its array grows as bytes arrive, because the size may come from
 * an untrusted header.
 */
export class ChunkBuffer {
  readonly #size: number;
  #bytes: Uint8Array = EMPTY;
  #length = 0;

  constructor(size: number) {
    this.#size = size;
  }

  /** The bytes that do not make a whole run yet. */
  get rest(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  /**
   * Returns the next run, or undefined if the piece ends first. The run may be a view of the piece, and
   * must be used at once.
   */
  next(cursor: Cursor): Uint8Array | undefined {
    const part = cursor.next(this.#size - this.#length);
    if (part.length === this.#size) return part;
    const length = this.#length + part.length;
    if (this.#bytes.length < length) this.#grow(Math.min(2 * length, this.#size));
    this.#bytes.set(part, this.#length);
    this.#length = length % this.#size;
    return length === this.#size ? this.#bytes : undefined;
  }

  wipe(): void {
    this.#bytes.fill(0);
  }

  #grow(capacity: number): void {
    const bytes = new Uint8Array(capacity);
    bytes.set(this.rest);
    this.wipe();
    this.#bytes = bytes;
  }
}
