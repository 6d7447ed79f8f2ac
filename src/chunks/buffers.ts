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
 * Collects `size` bytes. Its array grows as bytes arrive, because the size may come from an untrusted
 * header. After one array has been filled, later ones are allocated at full size.
 */
export class ChunkBuffer {
  #bytes: Uint8Array<ArrayBuffer> = EMPTY;
  readonly #size: number;
  readonly #reserved: number;
  #total = 0;
  length = 0;

  /** `reserved` is the number of extra bytes after the data, for a tag. */
  constructor(size: number, reserved = 0) {
    this.#size = size;
    this.#reserved = reserved;
  }

  get isFull(): boolean {
    return this.length === this.#size;
  }

  get filled(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  /** Consumes as much as fits, and returns whether the buffer is now full. */
  takeFrom(cursor: Cursor): boolean {
    const part = cursor.next(this.#size - this.length);
    this.#total += part.length;
    if (this.#bytes.length < this.length + part.length + this.#reserved) {
      this.#resize(Math.min(2 * this.#total, this.#size));
    }
    this.#bytes.set(part, this.length);
    this.length += part.length;
    return this.isFull;
  }

  /**
   * Returns an array of exactly the data and the reserved bytes, and empties the buffer. `finish` works
   * on the array first: if it throws, the data is still here to be wiped.
   */
  release(finish: (bytes: Uint8Array<ArrayBuffer>) => void): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length !== this.length + this.#reserved) this.#resize(this.length);
    const bytes = this.#bytes;
    finish(bytes);
    this.#bytes = EMPTY;
    this.length = 0;
    return bytes;
  }

  wipe(): void {
    this.#bytes.fill(0, 0, this.length);
  }

  #resize(capacity: number): void {
    const bytes = new Uint8Array(capacity + this.#reserved);
    bytes.set(this.filled);
    this.wipe();
    this.#bytes = bytes;
  }
}
