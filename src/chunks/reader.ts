// From a signed or an encrypted stream back to its data.
import type { Bytes } from '../index.js';
import { checkWebStreams, copyOf, wipeKeys } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import {
  type Format,
  type KeyMaterial,
  notAuthentic,
  type Piece,
  resumeStream,
  type StreamKey,
  TAG_LENGTH,
} from './format.js';
import { createTransform, type PieceTransformer } from './transform.js';

class Reader implements PieceTransformer {
  readonly #caller: string;
  readonly #format: Format;
  readonly #material: KeyMaterial;
  /** Undefined until the header has arrived. */
  #key: StreamKey | undefined;
  /** Collects the header, and then each record. */
  #buffer: ChunkBuffer;
  #index = 0;
  /** A full record did not verify as a middle one. It may still verify as the last. */
  #mustEnd = false;

  constructor(caller: string, format: Format, material: KeyMaterial) {
    this.#caller = caller;
    this.#format = format;
    this.#material = material;
    this.#buffer = new ChunkBuffer(format.headerLength);
  }

  *take(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(this.#caller, 'bytes (decoding a stream as text spoils it)', piece);
    while (!cursor.isDone) {
      if (this.#mustEnd) throw notAuthentic(this.#caller);
      if (!this.#buffer.takeFrom(cursor)) return;
      if (this.#key === undefined) {
        this.#readHeader();
        continue;
      }
      const chunk = this.#key.open(this.#index, this.#buffer.filled, false);
      this.#mustEnd = chunk === undefined;
      if (chunk === undefined) continue;
      this.#index++;
      this.#buffer.length = 0;
      yield chunk;
    }
  }

  *end(): Generator<Piece> {
    const key = this.#key ?? this.#readHeader();
    const chunk = key.open(this.#index, this.#buffer.filled, true);
    if (chunk === undefined) throw notAuthentic(this.#caller);
    if (chunk.length > 0) yield chunk;
  }

  destroy(): void {
    wipeKeys(this.#material);
    this.#key?.destroy();
  }

  #readHeader(): StreamKey {
    this.#key = resumeStream(this.#caller, this.#format, this.#material, this.#buffer.filled);
    wipeKeys(this.#material);
    this.#buffer = new ChunkBuffer(this.#key.chunkSize + TAG_LENGTH);
    return this.#key;
  }
}

export function createReader(
  caller: string,
  format: Format,
  material: KeyMaterial,
): TransformStream<Bytes, Piece> {
  checkWebStreams(caller);
  return createTransform(new Reader(caller, format, copyOf(material)));
}
