// Shares a thread between hashing and everything else.
import { nextTurn } from './turns.js';

/** Milliseconds of hashing in a turn of the event loop, for all hashes together. */
const SLICE = 2;

/** Ends a slice where the clock stands still while code runs, as in workerd. */
const MAX_STEPS = 256;

/** Hashes that wait for their turn. */
let waiting = 0;

/** The share of a slice that was last given out. */
let latest = { start: 0, deadline: 0, steps: 0 };

/** It starts on what is left of the latest share, so that a run of short hashes lets the loop turn too. */
export class Pacer {
  #share = latest;

  /** Whether to pause before the next step. */
  isDue(): boolean {
    return --this.#share.steps < 0 || this.microsecondsLeft() === 0;
  }

  microsecondsLeft(): number {
    const now = performance.now();
    // A test runner may have set the clock back.
    return now < this.#share.start ? 0 : Math.max(0, 1000 * (this.#share.deadline - now));
  }

  async pause(): Promise<void> {
    waiting++;
    await nextTurn();
    const start = performance.now();
    latest = { start, deadline: start + SLICE / waiting--, steps: MAX_STEPS };
    this.#share = latest;
  }
}
