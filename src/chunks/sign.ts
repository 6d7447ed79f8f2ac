// From data to a signed stream.
import { readText } from '../arguments.js';
import { encodeUtf8, isHighSurrogate } from '../encoding/utf8.js';
import type { Bytes, Message } from '../index.js';
import { checkWebStreams, readChunkSize, readKeyMaterial } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import { newHeader, StreamKey, TAG_LENGTH } from './format.js';
import { createTransform, type Piece, type PieceTransformer } from './transform.js';
import type { SignStreamOptions } from './types.js';

const NAME = 'signStream';
/** How many UTF-16 code units of text are encoded at a time. */
const TEXT_STEP = 16_384;

class Signer implements PieceTransformer {
  readonly #key: StreamKey;
  /** Undefined once it has been sent. */
  #header: Piece | undefined;
  readonly #chunk: ChunkBuffer;
  #index = 0;
  /** The first half of a surrogate pair, if the previous text ended with one. */
  #highSurrogate = '';

  constructor(key: StreamKey, header: Piece) {
    this.#key = key;
    this.#header = header;
    this.#chunk = new ChunkBuffer(key.chunkSize, TAG_LENGTH);
  }

  *take(piece: unknown): Generator<Piece> {
    if (typeof piece !== 'string') {
      readText(NAME, 'each piece', this.#highSurrogate);
      return yield* this.#takeBytes(piece);
    }
    for (let at = 0; at < piece.length; at += TEXT_STEP) {
      const text = this.#highSurrogate + piece.slice(at, at + TEXT_STEP);
      const end = text.length - isHighSurrogate(text, text.length - 1);
      this.#highSurrogate = text.slice(end);
      yield* this.#takeBytes(encodeUtf8(readText(NAME, 'each piece', text.slice(0, end))));
    }
  }

  *end(): Generator<Piece> {
    readText(NAME, 'each piece', this.#highSurrogate);
    if (this.#header) yield this.#header;
    yield this.#record(true);
  }

  destroy(): void {
    this.#key.destroy();
  }

  *#takeBytes(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(NAME, 'a string or bytes', piece);
    if (this.#header) yield this.#header;
    this.#header = undefined;
    while (!cursor.isDone) {
      // A full chunk may be the last one, so it is sent only when another byte arrives.
      if (this.#chunk.isFull) yield this.#record(false);
      this.#chunk.takeFrom(cursor);
    }
  }

  #record(isLast: boolean): Piece {
    const record = this.#chunk.release();
    const hasher = this.#key.hasherOf(this.#index++, record.subarray(0, -TAG_LENGTH), isLast);
    hasher.digest(record.subarray(-TAG_LENGTH));
    return record;
  }
}

/**
 * Returns a `TransformStream` from data to a signed stream: a header, and then each chunk with its
 * tag. The data is not encrypted. The key is 32 random bytes.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { signStream } from 'brwhash/chunks';
 *
 * const [key, context] = [mac.generateKey(), 'greeting, version 1'];
 * const signed = new Blob(['hello']).stream().pipeThrough(signStream(key, { context }));
 * const { size } = await new Response(signed).blob();
 * console.log(size === 44 + 5 + 16); // true: the header, the data and one tag
 * ```
 */
export function signStream(
  key: Bytes,
  options: SignStreamOptions = {},
): TransformStream<Message, Uint8Array<ArrayBuffer>> {
  checkWebStreams(NAME);
  const material = readKeyMaterial(NAME, key, options, ['chunkSize']);
  const header = newHeader(readChunkSize(NAME, options.chunkSize));
  return createTransform(new Signer(new StreamKey(NAME, material, header), header));
}
