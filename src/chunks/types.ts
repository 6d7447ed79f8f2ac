import type { BlobLike, Bytes, Encoding, Message, Output, Tag, UrlLike } from '../types/index.js';

/** The options for reading a signed or an encrypted stream. */
export interface StreamOptions {
  /**
   * Identifies the data, such as by its name and version. Without it, any other stream under the
   * same key verifies too. Both ends must give the same value: the stream does not carry it.
   */
  readonly context?: Message;
}

/** The options of `signStream` and `encryptStream`. */
export interface SignStreamOptions extends StreamOptions {
  /** The number of bytes under each tag, from 1,024 to 2^24. The default is 65,536. */
  readonly chunkSize?: number | undefined;
}

/** The options of `chunks`. */
export interface ChunksOptions extends SignStreamOptions {
  /**
   * The header of an existing stream, to resume or verify it. **Changed data needs a new header**,
   * or chunks of the two versions could be mixed.
   */
  readonly header?: Bytes | undefined;
}

/** The overloads of `tag`. At a call, an editor shows the comment of the one that was chosen. */
interface ChunkTags<Inputs extends unknown[]> {
  /**
   * Authenticates one chunk. Only the last may be shorter than `chunkSize`. Returns the tag as new
   * bytes.
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /**
   * Authenticates one chunk. Only the last may be shorter than `chunkSize`. Returns the tag as text
   * in the given encoding.
   */
  (...args: [...Inputs, output: Encoding]): string;
  /**
   * Authenticates one chunk. Only the last may be shorter than `chunkSize`. Writes the tag to
   * `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /**
   * Authenticates one chunk. Only the last may be shorter than `chunkSize`. Returns the tag in the
   * form that `output` chooses.
   */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** Tags and verifies the chunks of one signed stream, in any order. The first chunk has index 0. */
export interface Chunks {
  /** The stream's first 44 bytes. The receiver needs them, and they are not secret. */
  readonly header: Uint8Array<ArrayBuffer>;
  /** The number of bytes in every chunk but the last. */
  readonly chunkSize: number;
  /**
   * Returns a chunk's tag. Every chunk but the last has `chunkSize` bytes. The last has 1 to
   * `chunkSize`, or none if it is the only chunk.
   */
  tag: ChunkTags<[index: number, bytes: Message, isLast: boolean]>;
  /**
   * Returns whether the tag is right for this chunk at this index. It compares in constant time. A
   * tag in text is hex by default.
   */
  verify(index: number, bytes: Message, isLast: boolean, tag: Tag, encoding?: Encoding): boolean;
  /** Wipes the key, after which no chunk can be tagged or verified. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/** Reads ranges of a signed or an encrypted stream from anywhere, such as over HTTP. */
export interface RangeReader {
  /** The length of the stream in bytes, including its header and tags. */
  readonly size: number;
  /** Must resolve to exactly the bytes from `start` up to, but not including, `end`. */
  read(start: number, end: number): Promise<Bytes>;
}

/** Where a stream is stored: a `Blob`, a `file:` URL, or anything that can read a range. */
export type SignedFile = BlobLike | UrlLike | RangeReader;

/** A stream that `openSigned` or `openEncrypted` has opened for random access. */
export interface VerifiedFile {
  /** The verified length of the data in bytes, without the header and tags. */
  readonly size: number;
  /**
   * Returns a stream of the verified bytes from `start` up to, but not including, `end`: by
   * default, all of them. It fails with a `VerificationError` at a chunk that is not authentic.
   */
  read(start?: number, end?: number): ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Wipes the key. A stream from `read` then fails at its next chunk. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}
