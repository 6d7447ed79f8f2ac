// From a signed stream back to its data.
import type { Bytes } from '../index.js';
import { checkWebStreams, copyOf, readKeyMaterial } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import { HEADER_LENGTH, type KeyMaterial, notAuthentic, StreamKey, TAG_LENGTH } from './format.js';
import { createTransform, type Piece, type PieceTransformer } from './transform.js';
import type { StreamOptions } from './types.js';

const NAME = 'verifyStream';

class Verifier implements PieceTransformer {
  readonly #material: KeyMaterial;
  /** Undefined until the header has arrived. */
  #key: StreamKey | undefined;
  /** Collects the header, and then each chunk. The array that is verified is the one passed on. */
  #chunk = new ChunkBuffer(HEADER_LENGTH);
  readonly #tag = new ChunkBuffer(TAG_LENGTH);
  #index = 0;
  /** A full chunk did not verify as a middle chunk. It may still verify as the last one. */
  #mustEnd = false;

  constructor(material: KeyMaterial) {
    this.#material = material;
  }

  *take(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(NAME, 'bytes (decoding a signed stream as text spoils it)', piece);
    while (!cursor.isDone) {
      if (this.#mustEnd) throw notAuthentic(NAME);
      if (!this.#chunk.takeFrom(cursor)) return;
      if (this.#key === undefined) {
        this.#key = new StreamKey(NAME, this.#material, this.#chunk.filled);
        this.#material.key.fill(0);
        this.#chunk = new ChunkBuffer(this.#key.chunkSize);
        continue;
      }
      if (!this.#tag.takeFrom(cursor)) return;
      const hasher = this.#key.hasherOf(this.#index, this.#chunk.filled, false);
      this.#mustEnd = !hasher.verify(this.#tag.filled);
      if (this.#mustEnd) continue;
      this.#index++;
      this.#tag.length = 0;
      yield this.#chunk.release();
    }
  }

  *end(): Generator<Piece> {
    // A short chunk's tag starts in the chunk's own array.
    const record = new Uint8Array(this.#chunk.length + this.#tag.length);
    record.set(this.#chunk.filled);
    record.set(this.#tag.filled, this.#chunk.length);
    const chunk = this.#key?.open(this.#index, record, true);
    if (chunk === undefined) throw notAuthentic(NAME);
    if (chunk.length > 0) yield chunk;
  }

  destroy(): void {
    this.#material.key.fill(0);
    this.#key?.destroy();
  }
}

/**
 * Returns a `TransformStream` from a signed stream back to its data. It passes each chunk on only
 * after verifying it, and otherwise fails with a `VerificationError`. **The data is complete only
 * if the stream ends without an error.**
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { signStream, verifyStream } from 'brwhash/chunks';
 *
 * const [key, context] = [mac.generateKey(), 'greeting, version 1'];
 * const signed = new Blob(['hello']).stream().pipeThrough(signStream(key, { context }));
 * const data = signed.pipeThrough(verifyStream(key, { context }));
 * console.log((await new Response(data).text()) === 'hello'); // true
 * ```
 */
export function verifyStream(
  key: Bytes,
  options: StreamOptions = {},
): TransformStream<Bytes, Uint8Array<ArrayBuffer>> {
  checkWebStreams(NAME);
  return createTransform(new Verifier(copyOf(readKeyMaterial(NAME, key, options))));
}
