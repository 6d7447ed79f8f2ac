// Gathers pieces of any size into arrays of one size.
import { readSpan } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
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
      throw new TypeError(`${this.#caller}: a piece was detached before its write had finished`);
    }
    const part = this.#bytes.subarray(this.#at, this.#at + most);
    this.#at += part.length;
    return part;
  }
}

export class Filling {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #wanted: number;
  length = 0;

  /** `spare` bytes follow those that are filled. */
  constructor(wanted: number, spare = 0) {
    this.bytes = new Uint8Array(wanted + spare);
    this.#wanted = wanted;
  }

  get isFull(): boolean {
    return this.length === this.#wanted;
  }

  get filled(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Takes all that fits, and tells whether it is then full. */
  takeFrom(cursor: Cursor): boolean {
    const part = cursor.next(this.#wanted - this.length);
    this.bytes.set(part, this.length);
    this.length += part.length;
    return this.isFull;
  }
}
