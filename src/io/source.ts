// Gives every type of source one shape. They are told by their members, as they may be of any realm.
import type { Readable } from 'node:stream';
import { spanOf, typeName } from '../encoding/bytes.js';
import { readBytes } from '../message.js';
import type { AlgorithmInfo } from '../types/index.js';
import { isBlob, openBlob, sizeOf } from './blob.js';
import { type Chunks, fromIterator, lazily, type Refuse } from './chunks.js';
import { Offer, openUrl } from './file-url.js';
import { runtimeName } from './node.js';
import { ALREADY_READ, checkNodeStream, fromNodeStream, fromWebStream, unread } from './streams.js';

const EXPECTED =
  'a string, bytes, a Blob, a stream, an iterable of chunks or, in Node, a file: URL';

/** Hermes before 1.0 has no such symbol, and Babel then uses this name. */
const ASYNC_ITERATOR: typeof Symbol.asyncIterator = Symbol.asyncIterator ?? '@@asyncIterator';

/** Bytes are held with the length that they came with, for their buffer may shrink. */
export type Chunk = string | Offer | { readonly bytes: unknown; readonly length: number };

/** A source that a hash has taken over. */
export interface Reader {
  /** Names the source in errors. */
  readonly argument: string;
  /** In bytes, if known. */
  size?: number | undefined;
  /** A source has one of these two: a message is its own only chunk. */
  readonly message?: Chunk;
  readonly chunks?: Chunks;
}

/** What a source may have. */
type Candidate = Partial<
  Pick<ReadableStream, 'getReader' | 'locked'> &
    Pick<URL, 'href' | 'protocol'> &
    AsyncIterable<unknown> &
    Iterable<unknown> &
    Pick<Readable, 'destroy' | 'on'>
>;

export function isMessage(value: unknown): boolean {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return true;
  // `spanOf` is slow to say no.
  return 'byteLength' in Object(value) && spanOf(value) !== 'not bytes';
}

export function chunkOf(algorithm: AlgorithmInfo, argument: string, value: unknown): Chunk {
  if (typeof value === 'string' || value instanceof Offer) return value;
  return { bytes: value, length: readBytes(algorithm, value, argument).length };
}

/** Iterators and streams that a hash has taken over. A used iterator has no mark of its own. */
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

  const refuse: Refuse = (problem, Type = TypeError) =>
    new Type(`${algorithm.name}: ${argument} ${problem}`);
  const over = (chunks: Chunks, size?: number): Reader => ({ argument, size, chunks });
  const once = <T extends object>(each: T): T => {
    if (taken.has(each)) throw refuse(ALREADY_READ);
    taken.add(each);
    return each;
  };

  const source: Candidate = typeof value === 'object' && value !== null ? value : {};
  if (isBlob(source)) {
    const size = sizeOf(source);
    return () => {
      // Bun has Blobs of no size for pipes.
      if (size === undefined) once(source);
      return over(
        lazily(() => openBlob(source, size, refuse)),
        size,
      );
    };
  }
  if (typeof source.getReader === 'function') {
    if (source.locked) throw refuse('is locked to another reader');
    return () => over(fromWebStream(unread(once(source as ReadableStream), refuse)));
  }
  if (typeof source.href === 'string' && typeof source.protocol === 'string') {
    if (source.protocol !== 'file:') throw refuse('must be a file: URL (fetch any other)');
    if (!runtimeName()) throw refuse('is a file: URL, which this runtime cannot read');
    const { href } = source;
    return () => {
      const reader: Reader = over(
        lazily(() => openUrl(new URL(href), (size) => (reader.size = size), refuse)),
      );
      return reader;
    };
  }
  const iterate: (() => Iterator<unknown> | AsyncIterator<unknown>) | undefined =
    source[ASYNC_ITERATOR] ?? source[Symbol.iterator];
  if (typeof iterate !== 'function') throw refuse(`must be ${EXPECTED}, got ${typeName(value)}`);
  if (typeof source.destroy !== 'function' || typeof source.on !== 'function') {
    return () => over(fromIterator(once(iterate.call(source))));
  }
  checkNodeStream(source as Readable, refuse);
  return () => over(fromNodeStream(once(source as Readable), refuse));
}
