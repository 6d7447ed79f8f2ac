// Web and Node streams. One that was already read from is refused, because its start is missing.
import type { Readable } from 'node:stream';
import type { Chunks } from './chunks.js';
import type { SourceErrors } from './errors.js';
import { CHANGED } from './file-change.js';
import { nodeModule } from './node.js';

export const ALREADY_READ = 'has already been read from or cancelled, so some of it is gone';

/**
 * Throws if the stream has been read from. Node and web-streams-polyfill each have a property for
 * that. Elsewhere, the only test is that `new Response(stream)` throws. In Bun the Response may take
 * over the stream's data, so the caller must read the stream that this returns.
 */
export function checkUnread(stream: ReadableStream, errors: SourceErrors): ReadableStream {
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
  const reader = stream.getReader();
  return {
    async next() {
      const result = await reader.read();
      if (result.done) reader.releaseLock();
      return result as IteratorResult<unknown>;
    },
    cancel(reason) {
      const cancelled = reader.cancel(reason);
      reader.releaseLock();
      return cancelled;
    },
  };
}

/** Decoding is lossy: different bytes can become the same text. */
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

/** For a file's stream, returns a test of whether the file has shrunk. The stream would just end. */
async function watchFile(stream: Readable): Promise<(() => boolean) | undefined> {
  const { ReadStream, statSync } = await nodeModule('fs');
  if (!(stream instanceof ReadStream && stream.path)) return undefined;
  const stat = () => statSync(stream.path, { throwIfNoEntry: false });
  const before = stat();
  return () => {
    const after = stat();
    // If another file has replaced it under the same name, the stream still reads the original.
    return before !== undefined && after?.ino === before.ino && after.size < before.size;
  };
}

export function fromNodeStream(stream: Readable, errors: SourceErrors): Chunks {
  // The iterator reports an early error later, but with no listener that error would end the process.
  stream.on('error', () => {});
  let iterator: AsyncIterator<unknown> | undefined;
  let watching: ReturnType<typeof watchFile> | undefined;
  return {
    async next() {
      if (iterator === undefined) {
        // If this is a later part of the message, its data may have flowed away while it waited.
        checkNodeStream(stream, errors);
        iterator = stream[Symbol.asyncIterator]();
        // If `stat` fails, the stream itself reports the problem.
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
