// Adapts every type of source to one interface. Types are recognised by their members rather than by
// `instanceof`, because a source may come from another realm.
import type { Readable } from 'node:stream';
import { wrongType } from '../arguments.js';
import { spanOf } from '../encoding/bytes.js';
import { readBytes } from '../message.js';
import type { AlgorithmInfo } from '../types/index.js';
import { isBlob, openBlob, sizeOf } from './blob.js';
import { type Chunks, fromIterator, lazily } from './chunks.js';
import { sourceErrors } from './errors.js';
import { FileCursor, openUrl } from './file-url.js';
import { runtimeName } from './node.js';
import {
  ALREADY_READ,
  checkNodeStream,
  checkUnread,
  fromNodeStream,
  fromWebStream,
} from './streams.js';

const EXPECTED =
  'a string, bytes, a Blob, a stream, an iterable of chunks or, in Node, a file: URL';

/** Hermes before 1.0 has no such symbol, and Babel then uses this name. */
const ASYNC_ITERATOR: typeof Symbol.asyncIterator = Symbol.asyncIterator ?? '@@asyncIterator';

/** Bytes are stored with their original length, because their buffer may shrink later. */
export type Chunk = string | FileCursor | { readonly bytes: unknown; readonly length: number };

/** A source that a hash has taken over. */
export interface Reader {
  /** Names the source in errors. */
  readonly argument: string;
  /** In bytes, if known. */
  size?: number | undefined;
  /** A reader has either `message`, which is a single chunk, or `chunks`. */
  readonly message?: Chunk;
  readonly chunks?: Chunks;
}

/** The members by which the types of source are recognised. */
type Candidate = Partial<
  Pick<ReadableStream, 'getReader' | 'locked'> &
    Pick<URL, 'href' | 'protocol'> &
    AsyncIterable<unknown> &
    Iterable<unknown> &
    Pick<Readable, 'destroy' | 'on'>
>;

export function isMessage(value: unknown): boolean {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return true;
  // `spanOf` is slow for a value that is not bytes, so a cheap test comes first.
  return 'byteLength' in Object(value) && spanOf(value) !== 'not bytes';
}

export function chunkOf(algorithm: AlgorithmInfo, argument: string, value: unknown): Chunk {
  if (typeof value === 'string' || value instanceof FileCursor) return value;
  return { bytes: value, length: readBytes(algorithm, value, argument).length };
}

/** Iterators and streams that a hash has taken over. Nothing on an iterator shows that it was used. */
const taken = /* @__PURE__ */ new WeakSet<object>();

/** Checks a source and leaves it untouched. Returns the function that takes it over. */
export function checkSource(
  algorithm: AlgorithmInfo,
  argument: string,
  value: unknown,
): () => Reader {
  if (isMessage(value)) {
    const message = chunkOf(algorithm, argument, value);
    const size = typeof value === 'string' ? undefined : (message as { length: number }).length;
    return () => ({ argument, size, message });
  }

  const errors = sourceErrors(algorithm.name, argument);
  const readerOf = (chunks: Chunks, size?: number): Reader => ({ argument, size, chunks });
  const claim = <T extends object>(each: T): T => {
    if (taken.has(each)) throw errors.used(ALREADY_READ);
    taken.add(each);
    return each;
  };

  const source: Candidate = typeof value === 'object' && value !== null ? value : {};
  if (isBlob(source)) {
    const size = sizeOf(source);
    return () => {
      // In Bun, a Blob with no size is a pipe, which can be read only once.
      if (size === undefined) claim(source);
      return readerOf(
        lazily(() => openBlob(source, size, errors)),
        size,
      );
    };
  }
  if (typeof source.getReader === 'function') {
    if (source.locked) throw errors.used('is locked to another reader');
    return () => readerOf(fromWebStream(checkUnread(claim(source as ReadableStream), errors)));
  }
  if (typeof source.href === 'string' && typeof source.protocol === 'string') {
    if (source.protocol !== 'file:') throw errors.invalid('must be a file: URL (fetch any other)');
    if (!runtimeName()) throw errors.invalid('is a file: URL, which this runtime cannot read');
    const { href } = source;
    return () => {
      const reader: Reader = readerOf(
        lazily(() => openUrl(new URL(href), (size) => (reader.size = size), errors)),
      );
      return reader;
    };
  }
  const iterate: (() => Iterator<unknown> | AsyncIterator<unknown>) | undefined =
    source[ASYNC_ITERATOR] ?? source[Symbol.iterator];
  if (typeof iterate !== 'function') throw wrongType(algorithm.name, argument, EXPECTED, value);
  if (typeof source.destroy !== 'function' || typeof source.on !== 'function') {
    return () => {
      const iterator = iterate.call(source);
      if (typeof iterator?.next !== 'function') throw errors.invalid('must give an iterator');
      return readerOf(fromIterator(claim(iterator)));
    };
  }
  checkNodeStream(source as Readable, errors);
  return () => readerOf(fromNodeStream(claim(source as Readable), errors));
}
