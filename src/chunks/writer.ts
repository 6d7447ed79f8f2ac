// From data to a signed or an encrypted stream.
import { readText } from '../arguments.js';
import { isHighSurrogate, mostBytesOf, writeUtf8 } from '../encoding/utf8.js';
import { readChunkSize, readKeyMaterial } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import {
  type Allocate,
  type Format,
  newPiece,
  type Piece,
  type StreamKey,
  startStream,
} from './format.js';
import type { PieceTransformer } from './transform.js';
import type { SignStreamOptions } from './types.js';

/** How many UTF-16 code units of text are encoded at a time. */
const TEXT_STEP = 16_384;

export class Writer implements PieceTransformer {
  readonly #caller: string;
  readonly #allocate: Allocate;
  readonly #key: StreamKey;
  /** Undefined once it has been sent. */
  #header: Piece | undefined;
  readonly #buffer: ChunkBuffer;
  /**
   * The record of the latest full chunk, until another byte shows that it was not the last. Sealing at
   * once saves copying the chunk.
   */
  #held: Piece | undefined;
  #index = 0;
  /** The first half of a surrogate pair, if the previous text ended with one. */
  #highSurrogate = '';
  /** Reused for each step of text. */
  #utf8 = new Uint8Array(0);

  constructor(
    caller: string,
    format: Format,
    key: unknown,
    options: SignStreamOptions,
    allocate: Allocate = newPiece,
  ) {
    // The key is read last, since a getter in the options could wipe it.
    const chunkSize = readChunkSize(caller, options?.chunkSize);
    const material = readKeyMaterial(caller, key, options, ['chunkSize']);
    this.#caller = caller;
    this.#allocate = allocate;
    [this.#key, this.#header] = startStream(caller, format, material, chunkSize);
    this.#buffer = new ChunkBuffer(chunkSize);
  }

  *take(piece: unknown): Generator<Piece> {
    if (typeof piece !== 'string') {
      this.#wellFormed(this.#highSurrogate);
      return yield* this.#takeBytes(piece);
    }
    for (let at = 0; at < piece.length; at += TEXT_STEP) {
      const text = this.#highSurrogate + piece.slice(at, at + TEXT_STEP);
      const end = text.length - isHighSurrogate(text, text.length - 1);
      this.#highSurrogate = text.slice(end);
      yield* this.#takeBytes(this.#encode(this.#wellFormed(text.slice(0, end))));
    }
  }

  *end(): Generator<Piece> {
    this.#wellFormed(this.#highSurrogate);
    if (this.#header) yield this.#header;
    const held = this.#held;
    yield held ? this.#resealAsLast(held) : this.#seal(this.#buffer.rest, true);
  }

  destroy(): void {
    this.#key.destroy();
    this.#buffer.wipe();
    this.#held?.fill(0);
    this.#utf8.fill(0);
  }

  #wellFormed(text: string): string {
    return readText(this.#caller, 'each piece', text);
  }

  #encode(text: string): Uint8Array {
    if (this.#utf8.length < mostBytesOf(text)) {
      this.#utf8.fill(0);
      this.#utf8 = new Uint8Array(2 * mostBytesOf(text));
    }
    return this.#utf8.subarray(0, writeUtf8(text, this.#utf8, 0));
  }

  *#takeBytes(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(this.#caller, 'a string or bytes', piece);
    if (this.#header) yield this.#header;
    this.#header = undefined;
    while (!cursor.isDone) {
      const record = this.#held;
      this.#held = undefined;
      if (record) yield record;
      const chunk = this.#buffer.next(cursor);
      if (chunk) this.#held = this.#seal(chunk, false);
    }
  }

  #seal(chunk: Uint8Array, isLast: boolean): Piece {
    return this.#key.seal(this.#index++, chunk, isLast, this.#allocate);
  }

  /** The two records have different nonces, and only the second is ever sent. */
  #resealAsLast(record: Piece): Piece {
    const chunk = this.#key.open(--this.#index, record, false, this.#allocate) as Piece;
    try {
      return this.#seal(chunk, true);
    } finally {
      chunk.fill(0);
    }
  }
}
