// Shares the thread between hashing and other work, in time slices.
//
// There is no way to observe that the event loop has had a turn. So the time spent hashing is added
// up, and the hash that finds the slice used up yields to the event loop, which starts a new slice.
// Until a slice is used up, no hash waits at all.

import { nextTurn } from './event-loop.js';
import { createSemaphore } from './semaphore.js';

/** Milliseconds of hashing in a turn of the event loop, for all hashes together. */
const SLICE = 2;

/** The minimum cost of a step or a pause, in milliseconds. */
const MIN_COST = 0.004;

let slice = { left: SLICE };

/** Only the first paused hash waits for the event loop. The others queue behind it. */
const queue = /* @__PURE__ */ createSemaphore(1);

export function hasTime(): boolean {
  return slice.left > 0;
}

/**
 * Subtracts one step of work from the slice: the time since `start`, if that is given. The clock may
 * stand still, as in workerd, or be set back. So a step costs at least 1 ms for every 8 MiB.
 */
export function recordWork(bytes: number, start?: number): void {
  const elapsed = start === undefined ? 0 : performance.now() - start;
  slice.left -= Math.max(elapsed, MIN_COST + bytes / 2 ** 23);
}

/** Waits for a slice with time left. `used` is a slice in which the caller has had its share. */
export async function pause(used?: object): Promise<void> {
  await queue.acquire();
  try {
    if (!hasTime() || slice === used) {
      await nextTurn();
      slice = { left: SLICE };
    }
    recordWork(0);
  } finally {
    queue.release();
  }
}

/** One hash's share of each slice. It is wall-clock time, so time spent in the source counts too. */
export class Pacer {
  #slice: object | undefined;
  #deadline = 0;

  /** The milliseconds that remain of this hash's share. */
  left(now: number): number {
    if (this.#slice !== slice) {
      this.#slice = slice;
      this.#deadline = now + SLICE / Math.max(1, queue.count);
    }
    return Math.max(0, Math.min(slice.left, this.#deadline - now));
  }

  pause(): Promise<void> {
    return pause(this.#slice);
  }
}
