import type { BlobLike, Bytes, Digests, Encoding, Message, Tag, UrlLike } from '../types/index.js';

export interface StreamOptions {
  /** Says which data this is, such as its name and version. Both ends give it; the stream does not carry it. */
  readonly context?: Message;
}

export interface SignStreamOptions extends StreamOptions {
  /** In bytes, from 1,024 to 2^24. It is 65,536 by default. */
  readonly chunkSize?: number | undefined;
}

export interface ChunksOptions extends SignStreamOptions {
  /** That of a stream to resume or to check. Changed data needs a new one. */
  readonly header?: Bytes | undefined;
}

/** The tags of one signed stream. Chunks count from 0. */
export interface Chunks {
  readonly header: Uint8Array<ArrayBuffer>;
  readonly chunkSize: number;
  /** Every chunk but the last has `chunkSize` bytes. The last has 1 to `chunkSize`, or none if it is the first. */
  tag: Digests<[index: number, bytes: Message, isLast: boolean]>;
  /** Compares in constant time. Text is hex by default. */
  verify(index: number, bytes: Message, isLast: boolean, tag: Tag, encoding?: Encoding): boolean;
  /** Wipes the key. */
  destroy(): void;
}

export interface RangeReader {
  /** Of the signed stream, with its header and tags. */
  readonly size: number;
  /** Exactly these bytes. `end` is exclusive. */
  read(start: number, end: number): Promise<Bytes>;
}

/** Where a signed stream lies: a `Blob`, a `file:` URL, or anything that can read a range. */
export type SignedFile = BlobLike | UrlLike | RangeReader;

export interface VerifiedFile {
  /** Of the data. It has been verified. */
  readonly size: number;
  /** Verified bytes: by default, all. `end` is exclusive. */
  read(start?: number, end?: number): ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Wipes the key. A stream that needs more of the file then fails. */
  destroy(): void;
}
