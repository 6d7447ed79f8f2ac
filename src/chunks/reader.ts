// From a signed or an encrypted stream back to its data.
import { copyOf, wipeKeys } from './arguments.js';
import { ChunkBuffer, Cursor } from './buffers.js';
import {
  type Allocate,
  type Format,
  type KeyMaterial,
  newPiece,
  notAuthentic,
  type Piece,
  resumeStream,
  type StreamKey,
  TAG_LENGTH,
} from './format.js';
import type { PieceTransformer } from './transform.js';

export class Reader implements PieceTransformer {
  readonly #caller: string;
  readonly #format: Format;
  readonly #material: KeyMaterial;
  readonly #allocate: Allocate;
  /** Undefined until the header has arrived. */
  #key: StreamKey | undefined;
  /** Collects the header, and then each record. */
  #buffer: ChunkBuffer;
  #index = 0;
  /** The last chunk, if it is a full one. It is held until the stream has really ended. */
  #last: Piece | undefined;

  constructor(
    caller: string,
    format: Format,
    material: KeyMaterial,
    allocate: Allocate = newPiece,
  ) {
    this.#caller = caller;
    this.#format = format;
    this.#material = copyOf(material);
    this.#allocate = allocate;
    this.#buffer = new ChunkBuffer(format.headerLength);
  }

  *take(piece: unknown): Generator<Piece> {
    const cursor = new Cursor(this.#caller, 'bytes (decoding a stream as text spoils it)', piece);
    while (!cursor.isDone) {
      if (this.#last) throw notAuthentic(this.#caller);
      const bytes = this.#buffer.next(cursor);
      if (bytes === undefined) return;
      if (this.#key === undefined) {
        this.#readHeader(bytes);
        continue;
      }
      const chunk = this.#key.open(this.#index, bytes, false, this.#allocate);
      if (chunk === undefined) {
        this.#last = this.#openLast(this.#key, bytes);
      } else {
        this.#index++;
        yield chunk;
      }
    }
  }

  *end(): Generator<Piece> {
    const key = this.#key ?? this.#readHeader(this.#buffer.rest);
    const chunk = this.#last ?? this.#openLast(key, this.#buffer.rest);
    this.#last = undefined;
    if (chunk.length > 0) yield chunk;
  }

  destroy(): void {
    wipeKeys(this.#material);
    this.#key?.destroy();
    this.#buffer.wipe();
    this.#last?.fill(0);
  }

  #readHeader(header: Uint8Array): StreamKey {
    this.#key = resumeStream(this.#caller, this.#format, this.#material, header);
    wipeKeys(this.#material);
    this.#buffer = new ChunkBuffer(this.#key.chunkSize + TAG_LENGTH);
    return this.#key;
  }

  #openLast(key: StreamKey, record: Uint8Array): Piece {
    const chunk = key.open(this.#index, record, true, this.#allocate);
    if (chunk === undefined) throw notAuthentic(this.#caller);
    return chunk;
  }
}
