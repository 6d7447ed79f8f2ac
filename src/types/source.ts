// What `async` and `verifyAsync` read, and their options.
//
// The platform's classes are described by their members, so that these types need neither the DOM's
// types nor Node's.
import type { Encoding, Message, Output, Parts } from './common.js';

/** A `Blob` or a `File`. */
export interface BlobLike {
  /** The length in bytes. */
  readonly size: number;
  /** Returns a `Blob` of the bytes from `start` up to `end`. */
  slice(start?: number, end?: number): unknown;
  /** Reads all the bytes. */
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** A web `ReadableStream`. */
interface WebStreamLike {
  /** Whether the stream already has a reader. */
  readonly locked: boolean;
  /** Locks the stream and returns a reader. */
  getReader(): unknown;
}

/** A `URL`. */
export interface UrlLike {
  /** The whole URL. */
  readonly href: string;
  /** The scheme, which must be `'file:'`. */
  readonly protocol: string;
}

/** An `AbortSignal`. */
interface SignalLike {
  /** Whether the signal has been aborted. */
  readonly aborted: boolean;
  /** Why it was aborted. */
  readonly reason?: unknown;
  /** Adds a listener for the abort. */
  addEventListener(type: 'abort', listener: () => void): void;
  /** Removes a listener for the abort. */
  removeEventListener(type: 'abort', listener: () => void): void;
}

/**
 * What `async` reads: a message, a `Blob` or `File`, a web or Node stream, an iterable of chunks
 * or, in Node, Bun and Deno, a `file:` URL. A string is a message, never a path.
 */
export type Source =
  Message | BlobLike | WebStreamLike | Iterable<Message> | AsyncIterable<Message> | UrlLike;

/**
 * The source of a message of type `M`. For a message in parts, an array holds one source for each
 * part, and any other source is a single part.
 */
export type SourceOf<M> = [M] extends [Parts]
  ? readonly Source[] | (Exclude<Source, Message> & object)
  : Source;

/** The options that `async` and `verifyAsync` share. */
interface SourceOptions {
  /** Aborting this signal stops the hash, and rejects the promise with the signal's reason. */
  readonly signal?: SignalLike | undefined;
  /** Called as the hash advances. The total is known for bytes, a `Blob` and a regular file. */
  readonly onProgress?: ((doneBytes: number, totalBytes: number | undefined) => void) | undefined;
}

/** The options of `async`. */
export interface AsyncOptions<O extends Output | undefined = Output | undefined>
  extends SourceOptions {
  /** A text encoding, or an array of `outputLength` bytes to fill. By default, new bytes. */
  readonly output?: O;
}

/** The options of `verifyAsync`. */
export interface VerifyAsyncOptions extends SourceOptions {
  /** The encoding of the tag, if the tag is text. The default is `'hex'`. */
  readonly encoding?: Encoding | undefined;
}
