// A TransformStream that waits for its reader even within one piece. The platform's own cannot: it
// queues all that a piece gives, which for one long piece is a second copy of the data.

export type Piece = Uint8Array<ArrayBuffer>;

export interface Steps {
  /** What one piece gives. It is asked for a little at a time. */
  take(piece: unknown): Iterable<Piece>;
  /** What is left once the input has ended. */
  end(): Iterable<Piece>;
  /** Called however the stream ends. */
  destroy(): void;
}

export function transformBy<Input>(steps: Steps): TransformStream<Input, Piece> {
  let output: ReadableStreamDefaultController<Piece>;
  let input: WritableStreamDefaultController;
  let failure: { reason: unknown } | undefined;
  let isWanted = false;
  let wake: (() => void) | undefined;

  function fail(reason: unknown): unknown {
    failure ??= { reason };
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

  const stream = new TransformStream();
  // Its own ends would pass anything unchecked. Locked, they cannot be reached by a transfer.
  stream.readable.getReader();
  stream.writable.getWriter();
  return Object.defineProperties(stream, {
    readable: { value: readable, enumerable: true },
    writable: { value: writable, enumerable: true },
  });
}
