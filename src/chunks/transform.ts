// A TransformStream that applies backpressure even within one input piece. The platform's own cannot:
// it queues all of a piece's output, which for one long piece is a second copy of the data.
import { runtimeName } from '../io/node.js';
import type { Piece } from './format.js';

export interface PieceTransformer {
  /** The output for one input piece. It is consumed lazily, as the reader asks for more. */
  take(piece: unknown): Iterable<Piece>;
  /** The remaining output, once the input has ended. */
  end(): Iterable<Piece>;
  /** Called however the stream ends. */
  destroy(): void;
}

/**
 * When a write fails, `Duplex.fromWeb` in Node 20 and 22 may mistake the error for an array of results
 * and call its `filter`, which crashes the process. Given this `filter`, Node passes the error on.
 */
function protectDuplex(reason: unknown): void {
  if (!runtimeName() || typeof reason !== 'object' || reason === null || 'filter' in reason) return;
  Reflect.defineProperty(reason, 'filter', {
    value: () => reason,
    configurable: true,
    writable: true,
  });
}

/** A TransformStream whose built-in ends are unreachable. They would pass data through unchecked. */
function emptyTransform(): TransformStream {
  // A real one adds two streams, which are large in Node. But Bun's `pipeline` needs a real one.
  if (runtimeName() === 'node') {
    return Object.create(TransformStream.prototype, {
      [Symbol.for('nodejs.util.inspect.custom')]: { value: undefined },
    });
  }
  const stream = new TransformStream();
  // Locking the ends keeps them from being transferred.
  stream.readable.getReader();
  stream.writable.getWriter();
  return stream;
}

export function createTransform<Input>(
  transformer: PieceTransformer,
): TransformStream<Input, Piece> {
  let output: ReadableStreamDefaultController<Piece>;
  let input: WritableStreamDefaultController;
  let failure: { reason: unknown } | undefined;
  let isPulling = false;
  let wake: (() => void) | undefined;
  /**
   * The final output, once the input has ended. It waits here, since plaintext in the stream's own queue
   * could not be wiped on a cancel.
   */
  let rest: Piece[] | undefined;

  function sendRest(): void {
    const piece = isPulling ? rest?.shift() : undefined;
    // `enqueue` may call `pull`, and so this function, before it returns.
    const isLast = rest?.length === 0;
    if (isLast) rest = undefined;
    isPulling &&= piece === undefined;
    if (piece) output.enqueue(piece);
    if (isLast) output.close();
  }

  function fail(reason: unknown): unknown {
    failure ??= { reason };
    protectDuplex(reason);
    transformer.destroy();
    for (const piece of rest ?? []) piece.fill(0);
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
        isPulling = true;
        if (rest) sendRest();
        else wake?.();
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
        for (const result of transformer.take(piece)) {
          if (!isPulling) await new Promise<void>((resolve) => (wake = resolve));
          if (failure) {
            result.fill(0);
            throw failure.reason;
          }
          isPulling = false;
          output.enqueue(result);
        }
      } catch (error) {
        throw fail(error);
      }
    },
    close() {
      try {
        rest = [...transformer.end()];
      } catch (error) {
        throw fail(error);
      }
      transformer.destroy();
      sendRest();
    },
    abort: (reason) => void fail(reason),
  });

  return Object.defineProperties(emptyTransform(), {
    readable: { value: readable, enumerable: true },
    writable: { value: writable, enumerable: true },
  });
}
