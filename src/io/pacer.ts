// Shares a thread between hashing and everything else.
//
// Nothing tells when the event loop has turned. So work is added up, and whoever finds a slice used
// up waits for a turn before the next slice starts. Until then, no hash waits at all.
import { roomFor } from './room.js';
import { nextTurn } from './turns.js';

/** Milliseconds of hashing in a turn of the event loop, for all hashes together. */
const SLICE = 2;

/** What a step or a pause counts as, at least. */
const LEAST = 0.004;

let slice = { left: SLICE };

/** The first waits for the turn, and the others for the first. */
const line = /* @__PURE__ */ roomFor(1);

export function hasTime(): boolean {
  return slice.left > 0;
}

/**
 * Counts a step, by the clock if it has a `start`. That may stand still, as in workerd, or be set back.
 * So its bytes count too, at 1 ms for 8 MiB.
 */
export function charge(bytes: number, start?: number): void {
  const took = start === undefined ? 0 : performance.now() - start;
  slice.left -= Math.max(took, LEAST + bytes / 2 ** 23);
}

/** Waits for a slice that has time left, other than one that the caller has had its share of. */
export async function pause(used?: object): Promise<void> {
  await line.enter();
  try {
    if (!hasTime() || slice === used) {
      await nextTurn();
      slice = { left: SLICE };
    }
    charge(0);
  } finally {
    line.leave();
  }
}

/** One hash's share of each slice. It goes by the clock, so what the source takes counts too. */
export class Pacer {
  #slice: object | undefined;
  #deadline = 0;

  /** In milliseconds. */
  left(now: number): number {
    if (this.#slice !== slice) {
      this.#slice = slice;
      this.#deadline = now + SLICE / Math.max(1, line.count);
    }
    return Math.max(0, Math.min(slice.left, this.#deadline - now));
  }

  pause(): Promise<void> {
    return pause(this.#slice);
  }
}
