// Web and Node streams. One that has been read from would be hashed without its start.
import type { Readable } from 'node:stream';
import type { Chunks } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { CHANGED } from './file-change.js';
import { nodeModule } from './node.js';

export const ALREADY_READ = 'has already been read from or cancelled, so some of it is gone';

/**
 * Node and web-streams-polyfill each have a member that tells whether a stream has been read from.
 * Elsewhere only `Response` does, by refusing it. In Bun that may take the stream's data over, so
 * the result is the stream to read.
 */
export function unread(stream: ReadableStream, errors: SourceErrors): ReadableStream {
  const disturbed: unknown =
    Reflect.get(stream, Symbol.for('nodejs.stream.disturbed')) ?? Reflect.get(stream, '_disturbed');
  if (disturbed) throw errors.used(ALREADY_READ);
  if (disturbed === false || typeof Response !== 'function') return stream;
  let response: Response;
  try {
    response = new Response(stream);
  } catch {
    throw errors.used(ALREADY_READ);
  }
  return stream.locked ? (response.body as ReadableStream) : stream;
}

export function fromWebStream(stream: ReadableStream): Chunks {
  const lock = stream.getReader();
  return {
    async next() {
      const result = await lock.read();
      if (result.done) lock.releaseLock();
      return result as IteratorResult<unknown>;
    },
    cancel(reason) {
      const cancelled = lock.cancel(reason);
      lock.releaseLock();
      return cancelled;
    },
  };
}

/** Decoding gives different bytes one text. */
function checkUndecoded(stream: Readable, errors: SourceErrors): void {
  if (stream.readableEncoding) {
    throw errors.invalid('decodes its bytes as text, which loses some (open it with no encoding)');
  }
}

export function checkNodeStream(stream: Readable, errors: SourceErrors): void {
  if (stream.readableDidRead || stream.readableEnded) throw errors.used(ALREADY_READ);
  if (stream.listenerCount?.('readable') > 0) throw errors.used('is locked to another reader');
  checkUndecoded(stream, errors);
}

/** For a stream that reads a file, a test of whether that has shrunk. The stream would just end. */
async function watchFile(stream: Readable): Promise<(() => boolean) | undefined> {
  const { ReadStream, statSync } = await nodeModule('fs');
  if (!(stream instanceof ReadStream && stream.path)) return undefined;
  const look = () => statSync(stream.path, { throwIfNoEntry: false });
  const before = look();
  return () => {
    const after = look();
    // Where another file has taken its name, the stream still reads the first.
    return before !== undefined && after?.ino === before.ino && after.size < before.size;
  };
}

export function fromNodeStream(stream: Readable, errors: SourceErrors): Chunks {
  // It keeps an early error for its iterator, but ends the process if no one listens.
  stream.on('error', () => {});
  let iterator: AsyncIterator<unknown> | undefined;
  let watching: ReturnType<typeof watchFile> | undefined;
  return {
    async next() {
      if (iterator === undefined) {
        // As a later part, it may have flowed away while it waited.
        checkNodeStream(stream, errors);
        iterator = stream[Symbol.asyncIterator]();
        // A file that cannot be looked at is for the stream to report.
        if ('path' in stream) watching = watchFile(stream).catch(() => undefined);
      }
      const result = await iterator.next();
      checkUndecoded(stream, errors);
      if (result.done && (await watching)?.()) throw errors.changed(CHANGED);
      return result;
    },
    // Its iterator cannot be ended before its first read, or during one.
    cancel: () => stream.destroy(),
  };
}
