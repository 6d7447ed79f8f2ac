// A TransformStream that waits for its reader even within one piece. The platform's own cannot: it
// queues all that a piece gives, which for one long piece is a second copy of the data.
import { runtimeName } from '../io/node.js';

export type Piece = Uint8Array<ArrayBuffer>;

export interface Steps {
  /** What one piece gives. It is asked for a little at a time. */
  take(piece: unknown): Iterable<Piece>;
  /** What is left once the input has ended. */
  end(): Iterable<Piece>;
  /** Called however the stream ends. */
  destroy(): void;
}

/**
 * Where a write fails, `Duplex.fromWeb` of Node 20 and 22 may take the error for an array of results,
 * and call its `filter`. Without one the process ends. With this one, Node passes the error on.
 */
function protectDuplex(reason: unknown): void {
  if (!runtimeName() || typeof reason !== 'object' || reason === null || 'filter' in reason) return;
  Reflect.defineProperty(reason, 'filter', {
    value: () => reason,
    configurable: true,
    writable: true,
  });
}

/** A TransformStream whose own ends, which would pass anything unchecked, cannot be reached. */
function emptyTransform(): TransformStream {
  // Node's streams are large, and a real one adds two. Bun's `pipeline` needs a real one.
  if (runtimeName() === 'node') {
    return Object.create(TransformStream.prototype, {
      [Symbol.for('nodejs.util.inspect.custom')]: { value: undefined },
    });
  }
  const stream = new TransformStream();
  // Locked, they cannot be transferred.
  stream.readable.getReader();
  stream.writable.getWriter();
  return stream;
}

export function transformBy<Input>(steps: Steps): TransformStream<Input, Piece> {
  let output: ReadableStreamDefaultController<Piece>;
  let input: WritableStreamDefaultController;
  let failure: { reason: unknown } | undefined;
  let isWanted = false;
  let wake: (() => void) | undefined;

  function fail(reason: unknown): unknown {
    failure ??= { reason };
    protectDuplex(reason);
    steps.destroy();
    output.error(reason);
    input.error(reason);
    wake?.();
    return reason;
  }

  const readable = new ReadableStream<Piece>(
    {
      start(controller) {
        output = controller;
      },
      pull() {
        isWanted = true;
        wake?.();
      },
      cancel: (reason) => void fail(reason),
    },
    { highWaterMark: 0 },
  );

  const writable = new WritableStream<Input>({
    start(controller) {
      input = controller;
      // `abort` waits for the write that is under way, and that may be waiting for the reader.
      // Node's stream breaks if it is failed from within this event.
      const { signal } = controller;
      signal?.addEventListener('abort', () => queueMicrotask(() => fail(signal.reason)));
    },
    async write(piece) {
      try {
        for (const result of steps.take(piece)) {
          if (!isWanted) await new Promise<void>((resolve) => (wake = resolve));
          if (failure) throw failure.reason;
          isWanted = false;
          output.enqueue(result);
        }
      } catch (error) {
        throw fail(error);
      }
    },
    close() {
      try {
        for (const result of steps.end()) output.enqueue(result);
      } catch (error) {
        throw fail(error);
      }
      steps.destroy();
      output.close();
    },
    abort: (reason) => void fail(reason),
  });

  return Object.defineProperties(emptyTransform(), {
    readable: { value: readable, enumerable: true },
    writable: { value: writable, enumerable: true },
  });
}
