// Gives every type of source one shape. They are told by their members, as they may be of any realm.
import { readMessage } from '../api/message.js';
import type { Facts } from '../types.js';
import { spanOf, typeName } from '../views.js';
import { hasFiles, urlChunks } from './file-url.js';
import { blobChunks } from './read-ahead.js';

const EXPECTED =
  'a string, bytes, a Blob, a stream, an iterable of chunks or, in Node, a file: URL';

/** Bytes are held with the length that they came with, for their buffer may shrink. */
export type Chunk = string | { readonly bytes: unknown; readonly length: number };

export interface Reader {
  /** Names the source in errors. */
  readonly argument: string;
  /** In bytes, if known. */
  size?: number | undefined;
  /** Undefined at the end. */
  read(): Promise<Chunk | undefined>;
  /** Lets go of a source that will not be read to its end. */
  cancel(reason: unknown): unknown;
}

/** What a source may have. */
type Candidate = Partial<
  Pick<Blob, 'slice' | 'size'> &
    Pick<ReadableStream, 'getReader' | 'locked'> &
    Pick<URL, 'href' | 'protocol'> &
    AsyncIterable<unknown> &
    Iterable<unknown> & {
      readonly readableEnded: boolean;
      destroy(): void;
      on(event: 'error', listener: () => void): void;
    }
>;

type Chunks = Iterator<unknown> | AsyncIterator<unknown>;

export function isMessage(value: unknown): boolean {
  return typeof value === 'string' || spanOf(value) !== 'not bytes';
}

function chunkOf(facts: Facts, argument: string, value: unknown): Chunk {
  if (typeof value === 'string') return value;
  return { bytes: value, length: readMessage(facts, value, argument).length };
}

/** Checks a source and leaves it untouched. Returns the function that takes it over. */
export function checkSource(facts: Facts, argument: string, value: unknown): () => Reader {
  const refuse = (problem: string): TypeError =>
    new TypeError(`${facts.name}: ${argument} ${problem}`);
  const over = (chunks: Chunks, size?: number): Reader => ({
    argument,
    size,
    async read() {
      const { done, value: chunk } = await chunks.next();
      return done ? undefined : chunkOf(facts, `a chunk of ${argument}`, chunk);
    },
    cancel: () => chunks.return?.(),
  });

  if (isMessage(value)) {
    const chunk = chunkOf(facts, argument, value);
    const size = typeof chunk === 'string' ? undefined : chunk.length;
    const left = [chunk];
    return () => ({ argument, size, read: async () => left.pop(), cancel() {} });
  }

  const source: Candidate = typeof value === 'object' && value !== null ? value : {};
  if (typeof source.size === 'number' && typeof source.slice === 'function') {
    return () => over(blobChunks(source as Blob), source.size);
  }
  if (typeof source.getReader === 'function') {
    if (source.locked) throw refuse('is locked to another reader');
    return () => webReader(source as ReadableStream, over);
  }
  if (typeof source.href === 'string' && typeof source.protocol === 'string') {
    if (source.protocol !== 'file:') throw refuse('must be a file: URL (fetch any other)');
    if (!hasFiles()) throw refuse('is a file: URL, which this runtime cannot read');
    const url = new URL(source.href);
    return () => {
      const reader: Reader = over(urlChunks(url, (size) => (reader.size = size)));
      return reader;
    };
  }
  const iterate: (() => Chunks) | undefined =
    source[Symbol.asyncIterator] ?? source[Symbol.iterator];
  if (typeof iterate !== 'function') throw refuse(`must be ${EXPECTED}, got ${typeName(value)}`);
  if (source.readableEnded) throw refuse('has already been read to its end');
  return () => {
    const reader = over(iterate.call(source));
    if (typeof source.destroy !== 'function' || typeof source.on !== 'function') return reader;
    // A Node stream keeps an early error for its iterator, but ends the process if no one listens.
    source.on('error', () => {});
    // Its iterator cannot be ended before its first read, or during one.
    return { ...reader, cancel: () => source.destroy?.() };
  };
}

function webReader(stream: ReadableStream, over: (chunks: Chunks) => Reader): Reader {
  const lock = stream.getReader();
  return {
    ...over({
      async next() {
        const result = await lock.read();
        if (result.done) lock.releaseLock();
        return result as IteratorResult<unknown>;
      },
    }),
    cancel(reason) {
      const cancelled = lock.cancel(reason);
      lock.releaseLock();
      return cancelled;
    },
  };
}
