import { vi } from 'vitest';

export function cut(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
}

export function streamOf(chunks) {
  return new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
      controller.close();
    },
  });
}

/** It gives one chunk and then nothing, and its cancelling never ends. */
export function stalledStream() {
  const cancel = vi.fn(() => new Promise(() => {}));
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue('first'),
    // Chromium passes the controller too.
    cancel: (reason) => cancel(reason),
  });
  return { stream, cancel };
}
