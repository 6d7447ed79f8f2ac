// What signed and encrypted streams have in common, as docs/algorithms.md defines them. A stream is a
// header and then records. A record is a chunk, in the clear or encrypted, and its tag.
import { randomBytes } from '../encoding/random.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { destroyedError } from '../errors.js';
import { hkdfSha256, VerificationError } from '../index.js';

export type Piece = Uint8Array<ArrayBuffer>;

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

/** The work on one chunk, under one stream's key. */
export interface ChunkCodec {
  /** Turns a chunk that is followed by room for its tag into a record, in place. */
  seal(index: number, record: Piece, isLast: boolean): void;
  /** Returns the chunk in a new array of its own, or undefined if the record is not authentic. */
  open(index: number, record: Uint8Array, isLast: boolean): Piece | undefined;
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

  /** As the codec's `open`, for a record of any length. */
  open(index: number, record: Uint8Array, isLast: boolean): Piece | undefined {
    if (!this.allows(index, record.length - TAG_LENGTH, isLast)) return undefined;
    return this.codec.open(index, record, isLast);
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
  if (magic !== KINDS[other].magic) throw notAuthentic(caller);
  const advice = other === 'signed' ? 'verify' : 'decrypt';
  throw new VerificationError(`${caller}: the stream is ${other}, not ${expected}: ${advice} it`);
}

/** `header` is short if the stream is. No other code may be able to change it. */
export function resumeStream<Codec extends ChunkCodec>(
  caller: string,
  format: Format<Codec>,
  material: KeyMaterial,
  header: Uint8Array,
): StreamKey<Codec> {
  checkKind(caller, format.kind, header);
  const codec = header.length === format.headerLength && format.resume(material, header);
  if (!codec) throw notAuthentic(caller);
  const size = new DataView(header.buffer, header.byteOffset).getUint32(MAGIC_LENGTH, true);
  if (isChunkSize(size)) return new StreamKey(caller, size, codec);
  codec.destroy();
  throw notAuthentic(caller);
}
