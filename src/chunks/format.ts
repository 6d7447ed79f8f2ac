// The bytes of a signed stream, as docs/algorithms.md defines them. A record is a chunk and its tag.
import { randomBytes } from '../encoding/random.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { destroyedError } from '../errors.js';
import {
  hkdfSha256,
  mac,
  VerificationError,
  type VerifyingHasher,
  type VerifyingPreparedKey,
} from '../index.js';

const MAGIC = 'brwstrm1';
const LABEL = 'brwhash stream 1 ';
export const HEADER_LENGTH = 44;
export const TAG_LENGTH = 16;
export const MIN_CHUNK_SIZE = 1024;
export const MAX_CHUNK_SIZE = 16_777_216;

export const isChunkSize = (size: number): boolean =>
  Number.isInteger(size) && size >= MIN_CHUNK_SIZE && size <= MAX_CHUNK_SIZE;

/** Every way in which a stream can fail to verify gives this same error. */
export const notAuthentic = (caller: string): Error =>
  new VerificationError(
    `${caller}: the stream is not authentic: it was changed or cut, or has another key or context`,
  );

export function newHeader(chunkSize: number): Uint8Array<ArrayBuffer> {
  const header = randomBytes(HEADER_LENGTH);
  header.set(encodeUtf8(MAGIC));
  new DataView(header.buffer).setUint32(MAGIC.length, chunkSize, true);
  return header;
}

/** Returns undefined if the header is malformed. */
function chunkSizeIn(header: Uint8Array): number | undefined {
  if (header.length !== HEADER_LENGTH) return undefined;
  if (String.fromCharCode(...header.subarray(0, MAGIC.length)) !== MAGIC) return undefined;
  const size = new DataView(header.buffer, header.byteOffset).getUint32(MAGIC.length, true);
  return isChunkSize(size) ? size : undefined;
}

export interface KeyMaterial {
  readonly key: Uint8Array;
  readonly context: Uint8Array;
}

/** The key of one stream. */
export class StreamKey {
  readonly chunkSize: number;
  readonly #caller: string;
  #prepared: VerifyingPreparedKey | undefined;
  /** u64(index) ‖ u8(isLast) */
  readonly #position = new DataView(new ArrayBuffer(9));
  readonly #positionBytes = new Uint8Array(this.#position.buffer);

  constructor(caller: string, { key, context }: KeyMaterial, header: Uint8Array) {
    const chunkSize = chunkSizeIn(header);
    if (chunkSize === undefined) throw notAuthentic(caller);
    this.chunkSize = chunkSize;
    this.#caller = caller;
    const info = new Uint8Array(LABEL.length + context.length);
    info.set(encodeUtf8(LABEL));
    info.set(context, LABEL.length);
    const derived = hkdfSha256(key, { salt: header, info });
    try {
      this.#prepared = mac.withKey(derived);
    } finally {
      derived.fill(0);
    }
  }

  /** Whether a chunk at this position may have this length. */
  allows(index: number, length: number, isLast: boolean): boolean {
    if (!isLast) return length === this.chunkSize;
    return length <= this.chunkSize && (length > 0 || index === 0);
  }

  /** Returns a hasher whose digest is the chunk's tag. */
  hasherOf(index: number, chunk: Uint8Array, isLast: boolean): VerifyingHasher {
    if (!this.#prepared) throw destroyedError(this.#caller, 'the key has been destroyed');
    this.#position.setUint32(0, index % 2 ** 32, true);
    this.#position.setUint32(4, Math.floor(index / 2 ** 32), true);
    this.#position.setUint8(8, isLast ? 1 : 0);
    return this.#prepared.create().update(chunk).update(this.#positionBytes);
  }

  /** Copies the record's chunk, and returns the copy if it verifies. */
  open(index: number, record: Uint8Array, isLast: boolean): Uint8Array<ArrayBuffer> | undefined {
    const length = record.length - TAG_LENGTH;
    if (length < 0 || !this.allows(index, length, isLast)) return undefined;
    const chunk = new Uint8Array(record.subarray(0, length));
    return this.hasherOf(index, chunk, isLast).verify(record.subarray(length)) ? chunk : undefined;
  }

  destroy(): void {
    this.#prepared?.destroy();
    this.#prepared = undefined;
  }
}
