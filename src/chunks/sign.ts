// From data to a signed stream.
import { readText } from '../arguments.js';
import { encodeUtf8, isHighSurrogate } from '../encoding/utf8.js';
import type { Bytes, Message } from '../index.js';
import { checkWebStreams, readChunkSize, readKeying } from './arguments.js';
import { Cursor, Filling } from './filling.js';
import { newHeader, StreamKey, TAG_LENGTH } from './format.js';
import { type Piece, type Steps, transformBy } from './transform.js';
import type { SignStreamOptions } from './types.js';

const NAME = 'signStream';
/** Text is encoded so many UTF-16 units at a time. */
const UNITS = 16_384;

class Signer implements Steps {
  readonly #key: StreamKey;
  /** Until it has gone out. */
  #header: Piece | undefined;
  readonly #chunk: Filling;
  #index = 0;
  /** The start of a surrogate pair, with which the last text ended. */
  #half = '';

  constructor(key: StreamKey, header: Piece) {
    this.#key = key;
    this.#header = header;
    this.#chunk = new Filling(key.chunkSize, TAG_LENGTH);
  }

  *take(piece: unknown): Generator<Piece> {
    if (typeof piece !== 'string') {
      readText(NAME, 'each piece', this.#half);
      return yield* this.#takeBytes(piece);
    }
    for (let at = 0; at < piece.length; at += UNITS) {
      const text = this.#half + piece.slice(at, at + UNITS);
      const end = text.length - isHighSurrogate(text, text.length - 1);
      this.#half = text.slice(end);
      yield* this.#takeBytes(encodeUtf8(readText(NAME, 'each piece', text.slice(0, end))));
    }
  }

  *end(): Generator<Piece> {
    readText(NAME, 'each piece', this.#half);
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
      // Only a further byte shows that a full chunk is not the last.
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
  const keying = readKeying(NAME, key, options, ['chunkSize']);
  const header = newHeader(readChunkSize(NAME, options.chunkSize));
  return transformBy(new Signer(new StreamKey(NAME, keying, header), header));
}
