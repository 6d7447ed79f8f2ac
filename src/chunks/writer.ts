// From data to a signed or an encrypted stream.
import { readText } from '../arguments.js';
import { encodeUtf8, isHighSurrogate } from '../encoding/utf8.js';
import type { Message } from '../index.js';
import { checkWebStreams, readChunkSize, readKeyMaterial } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import { type Format, type Piece, type StreamKey, startStream, TAG_LENGTH } from './format.js';
import { createTransform, type PieceTransformer } from './transform.js';
import type { SignStreamOptions } from './types.js';

/** How many UTF-16 code units of text are encoded at a time. */
const TEXT_STEP = 16_384;

class Writer implements PieceTransformer {
  readonly #caller: string;
  readonly #key: StreamKey;
  /** Undefined once it has been sent. */
  #header: Piece | undefined;
  readonly #chunk: ChunkBuffer;
  #index = 0;
  /** The first half of a surrogate pair, if the previous text ended with one. */
  #highSurrogate = '';

  constructor(caller: string, key: StreamKey, header: Piece) {
    this.#caller = caller;
    this.#key = key;
    this.#header = header;
    this.#chunk = new ChunkBuffer(key.chunkSize, TAG_LENGTH);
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
      const bytes = encodeUtf8(this.#wellFormed(text.slice(0, end)));
      try {
        yield* this.#takeBytes(bytes);
      } finally {
        bytes.fill(0);
      }
    }
  }

  *end(): Generator<Piece> {
    this.#wellFormed(this.#highSurrogate);
    if (this.#header) yield this.#header;
    yield this.#record(true);
  }

  destroy(): void {
    this.#key.destroy();
    this.#chunk.wipe();
  }

  #wellFormed(text: string): string {
    return readText(this.#caller, 'each piece', text);
  }

  *#takeBytes(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(this.#caller, 'a string or bytes', piece);
    if (this.#header) yield this.#header;
    this.#header = undefined;
    while (!cursor.isDone) {
      // A full chunk may be the last one, so it is sent only when another byte arrives.
      if (this.#chunk.isFull) yield this.#record(false);
      this.#chunk.takeFrom(cursor);
    }
  }

  #record(isLast: boolean): Piece {
    return this.#chunk.release((record) => this.#key.codec.seal(this.#index++, record, isLast));
  }
}

export function createWriter(
  caller: string,
  format: Format,
  key: unknown,
  options: SignStreamOptions,
): TransformStream<Message, Piece> {
  checkWebStreams(caller);
  // The key is read last, since a getter in the options could wipe it.
  const chunkSize = readChunkSize(caller, options?.chunkSize);
  const material = readKeyMaterial(caller, key, options, ['chunkSize']);
  return createTransform(new Writer(caller, ...startStream(caller, format, material, chunkSize)));
}
