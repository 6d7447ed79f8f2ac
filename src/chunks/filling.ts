// Gathers pieces of any size into arrays of one size.
import { readSpan } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
import { sourceErrors } from '../io/errors.js';
import { factsOf } from './arguments.js';

/** A piece of the input, and how much of it has been taken. */
export class Cursor {
  readonly #caller: string;
  readonly #bytes: Uint8Array;
  readonly #length: number;
  #at = 0;

  constructor(caller: string, expected: string, piece: unknown) {
    this.#caller = caller;
    this.#bytes = viewOf(readSpan(factsOf(caller), 'each piece', expected, piece));
    this.#length = this.#bytes.length;
  }

  get isDone(): boolean {
    return this.#at === this.#length;
  }

  next(most: number): Uint8Array {
    // Other code has run since the last call.
    if (this.#bytes.length !== this.#length) {
      throw sourceErrors(this.#caller, 'a piece').used(
        'was detached before its write had finished',
      );
    }
    const part = this.#bytes.subarray(this.#at, this.#at + most);
    this.#at += part.length;
    return part;
  }
}

const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/**
 * Its array grows with the bytes that have come, since the size that is wanted may be anyone's claim.
 * Once an array has been filled, each later one has its full size at once.
 */
export class Filling {
  #bytes: Uint8Array<ArrayBuffer> = EMPTY;
  readonly #wanted: number;
  readonly #spare: number;
  #total = 0;
  length = 0;

  /** `spare` bytes follow those that are filled. */
  constructor(wanted: number, spare = 0) {
    this.#wanted = wanted;
    this.#spare = spare;
  }

  get isFull(): boolean {
    return this.length === this.#wanted;
  }

  get filled(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  /** Takes all that fits, and tells whether it is then full. */
  takeFrom(cursor: Cursor): boolean {
    const part = cursor.next(this.#wanted - this.length);
    this.#total += part.length;
    if (this.#bytes.length < this.length + part.length + this.#spare) {
      this.#resize(Math.min(2 * this.#total, this.#wanted));
    }
    this.#bytes.set(part, this.length);
    this.length += part.length;
    return this.isFull;
  }

  /** Gives an array of just the filled bytes and the spare ones, and starts anew. */
  release(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length !== this.length + this.#spare) this.#resize(this.length);
    const bytes = this.#bytes;
    this.#bytes = EMPTY;
    this.length = 0;
    return bytes;
  }

  #resize(capacity: number): void {
    const bytes = new Uint8Array(capacity + this.#spare);
    bytes.set(this.filled);
    this.#bytes = bytes;
  }
}
