// From a signed stream back to its data.
import type { Bytes } from '../index.js';
import { copyOf, readKeying } from './arguments.js';
import { Cursor, Filling } from './filling.js';
import { HEADER_LENGTH, type Keying, notAuthentic, StreamKey, TAG_LENGTH } from './format.js';
import { type Piece, type Steps, transformBy } from './transform.js';
import type { StreamOptions } from './types.js';

const NAME = 'verifyStream';

class Verifier implements Steps {
  readonly #keying: Keying;
  /** Once the header has come. */
  #key: StreamKey | undefined;
  /** The header, and then each record. */
  #pending = new Filling(HEADER_LENGTH);
  #index = 0;

  constructor(keying: Keying) {
    this.#keying = keying;
  }

  *take(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(NAME, 'bytes (decoding a signed stream as text spoils it)', piece);
    while (!cursor.isDone) {
      if (this.#pending.isFull) throw notAuthentic(NAME);
      if (!this.#pending.takeFrom(cursor)) return;
      if (this.#key === undefined) {
        this.#key = new StreamKey(NAME, this.#keying, this.#pending.bytes);
        this.#keying.key.fill(0);
        this.#pending = new Filling(this.#key.chunkSize + TAG_LENGTH);
        continue;
      }
      // A full record that fails here stays, for it may be the last. Then nothing may follow.
      const chunk = this.#key.open(this.#index, this.#pending.bytes, false);
      if (chunk === undefined) continue;
      this.#index++;
      this.#pending.length = 0;
      yield chunk;
    }
  }

  *end(): Generator<Piece> {
    const chunk = this.#key?.open(this.#index, this.#pending.filled, true);
    if (chunk === undefined) throw notAuthentic(NAME);
    if (chunk.length > 0) yield chunk;
  }

  destroy(): void {
    this.#keying.key.fill(0);
    this.#key?.destroy();
  }
}

/**
 * Turns a signed stream back into its data, and passes on each chunk only once it has verified. It
 * fails with a `VerificationError`. Only its end shows that the data is whole.
 */
export function verifyStream(
  key: Bytes,
  options: StreamOptions = {},
): TransformStream<Bytes, Uint8Array<ArrayBuffer>> {
  return transformBy(new Verifier(copyOf(readKeying(NAME, key, options))));
}
