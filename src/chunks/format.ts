// What signed and encrypted streams have in common, as docs/algorithms.md defines them. A stream is a
// header and then records. A record is a chunk, in the clear or encrypted, and its tag.
import { randomBytes } from '../encoding/random.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { destroyedError } from '../errors.js';
import { hkdfSha256, VerificationError } from '../index.js';

export type Piece = Uint8Array<ArrayBuffer>;

/** Supplies an array for output. All of it will be overwritten. */
export type Allocate = (length: number) => Piece;
export const newPiece: Allocate = (length) => new Uint8Array(length);

const KINDS = {
  signed: { magic: 'brwstrm1', label: 'brwhash stream 1 ' },
  encrypted: { magic: 'brwencr1', label: 'brwhash encrypted stream 1 ' },
};
type Kind = keyof typeof KINDS;

const MAGIC_LENGTH = 8;
/** Every header starts with the magic, the chunk size and 32 random bytes. These are HKDF's salt. */
export const SALT_LENGTH = 44;
export const TAG_LENGTH = 16;
export const MIN_CHUNK_SIZE = 1024;
export const MAX_CHUNK_SIZE = 16_777_216;

export interface KeyMaterial {
  /** A writer has one. */
  readonly keys: readonly Uint8Array[];
  readonly context: Uint8Array;
}

/** The work on one chunk, under one stream's key. Another thread may be changing the input. */
export interface ChunkCodec {
  /** Fills `record`. */
  seal(index: number, chunk: Uint8Array, isLast: boolean, record: Piece): void;
  /** Fills `chunk`, and returns whether the record is authentic. */
  open(index: number, record: Uint8Array, isLast: boolean, chunk: Piece): boolean;
  destroy(): void;
}

/** All that differs between the kinds of stream. */
export interface Format<Codec extends ChunkCodec = ChunkCodec> {
  readonly kind: Kind;
  readonly headerLength: number;
  /** For a writer. It may fill in the header after the salt. */
  start(material: KeyMaterial, header: Piece): Codec;
  /** For a reader. Undefined if the header shows that none of the keys wrote it. */
  resume(material: KeyMaterial, header: Uint8Array): Codec | undefined;
}

export const isChunkSize = (size: number): boolean =>
  Number.isInteger(size) && size >= MIN_CHUNK_SIZE && size <= MAX_CHUNK_SIZE;

/** Every way in which a stream of the right kind can fail to verify gives this same error. */
export const notAuthentic = (caller: string): Error =>
  new VerificationError(
    `${caller}: the stream is not authentic: it was changed or cut, or has another key or context`,
  );

/** Calls `use` with `length` bytes that are derived for this stream, and then wipes them. */
export function withDerived<T>(
  kind: Kind,
  key: Uint8Array,
  context: Uint8Array,
  header: Uint8Array,
  length: number,
  use: (derived: Uint8Array) => T,
): T {
  const { label } = KINDS[kind];
  const info = new Uint8Array(label.length + context.length);
  info.set(encodeUtf8(label));
  info.set(context, label.length);
  const derived = hkdfSha256(key, { salt: header.subarray(0, SALT_LENGTH), info, length });
  try {
    return use(derived);
  } finally {
    derived.fill(0);
  }
}

/** The key of one stream, with the rules for its chunks' lengths. */
export class StreamKey<Codec extends ChunkCodec = ChunkCodec> {
  readonly chunkSize: number;
  readonly #caller: string;
  #codec: Codec | undefined;

  constructor(caller: string, chunkSize: number, codec: Codec) {
    this.chunkSize = chunkSize;
    this.#caller = caller;
    this.#codec = codec;
  }

  get codec(): Codec {
    if (this.#codec) return this.#codec;
    throw destroyedError(this.#caller, 'the key has been destroyed');
  }

  /** Whether a chunk at this position may have this length. */
  allows(index: number, length: number, isLast: boolean): boolean {
    if (!isLast) return length === this.chunkSize;
    return length <= this.chunkSize && length >= (index === 0 ? 0 : 1);
  }

  /** Returns the record. */
  seal(index: number, chunk: Uint8Array, isLast: boolean, allocate: Allocate): Piece {
    const record = allocate(chunk.length + TAG_LENGTH);
    this.codec.seal(index, chunk, isLast, record);
    return record;
  }

  /** Returns the chunk, or undefined if the record is not authentic. */
  open(index: number, record: Uint8Array, isLast: boolean, allocate: Allocate): Piece | undefined {
    const length = record.length - TAG_LENGTH;
    if (!this.allows(index, length, isLast)) return undefined;
    const chunk = allocate(length);
    if (this.codec.open(index, record, isLast, chunk)) return chunk;
    chunk.fill(0);
    return undefined;
  }

  destroy(): void {
    this.#codec?.destroy();
    this.#codec = undefined;
  }
}

export function startStream<Codec extends ChunkCodec>(
  caller: string,
  format: Format<Codec>,
  material: KeyMaterial,
  chunkSize: number,
): [key: StreamKey<Codec>, header: Piece] {
  const header = randomBytes(format.headerLength);
  header.set(encodeUtf8(KINDS[format.kind].magic));
  new DataView(header.buffer).setUint32(MAGIC_LENGTH, chunkSize, true);
  return [new StreamKey(caller, chunkSize, format.start(material, header)), header];
}

function checkKind(caller: string, expected: Kind, header: Uint8Array): void {
  const magic = String.fromCharCode(...header.subarray(0, MAGIC_LENGTH));
  if (magic === KINDS[expected].magic) return;
  const other = expected === 'signed' ? 'encrypted' : 'signed';
  if (magic !== KINDS[other].magic) {
    if (header.length < MAGIC_LENGTH) throw notAuthentic(caller);
    throw new VerificationError(
      `${caller}: the stream is not authentic: it does not start as ${expected} streams do`,
    );
  }
  const advice = other === 'signed' ? 'verify' : 'decrypt';
  throw new VerificationError(`${caller}: the stream is ${other}, not ${expected}: ${advice} it`);
}

/** `bytes` is the header, which is short if the stream is. */
export function resumeStream<Codec extends ChunkCodec>(
  caller: string,
  format: Format<Codec>,
  material: KeyMaterial,
  bytes: Uint8Array,
): StreamKey<Codec> {
  // A copy, so that the chunk size and the key come from the same bytes.
  const header = new Uint8Array(bytes);
  checkKind(caller, format.kind, header);
  const codec = header.length === format.headerLength && format.resume(material, header);
  if (!codec) throw notAuthentic(caller);
  const size = new DataView(header.buffer).getUint32(MAGIC_LENGTH, true);
  if (isChunkSize(size)) return new StreamKey(caller, size, codec);
  codec.destroy();
  throw notAuthentic(caller);
}
