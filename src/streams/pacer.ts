// Shares a thread between hashing and everything else.

/** Milliseconds of hashing in a turn of the event loop, for all hashes together. */
const SLICE = 2;

/** Ends a slice where the clock stands still while code runs, as in workerd. */
const MAX_STEPS = 256;

/** Hashes that wait for their turn. None depends on another to wake it. */
let waiting = 0;

/** Browsers delay nested timers by 4 ms, so a timer is the last resort. */
function inNextTurn(resume: () => void): void {
  if (typeof globalThis.setImmediate === 'function') {
    globalThis.setImmediate(resume);
  } else if (typeof MessageChannel === 'function') {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(0);
  } else {
    setTimeout(resume);
  }
}

/** It starts with no time in hand, so that a run of short hashes lets the loop turn too. */
export class Pacer {
  #deadline = 0;
  #steps = 0;

  /** Whether to pause before the next step. */
  isDue(): boolean {
    return --this.#steps < 0 || performance.now() >= this.#deadline;
  }

  microsecondsLeft(): number {
    return Math.max(0, 1000 * (this.#deadline - performance.now()));
  }

  async pause(): Promise<void> {
    waiting++;
    await new Promise<void>(inNextTurn);
    this.#deadline = performance.now() + SLICE / waiting--;
    this.#steps = MAX_STEPS;
  }
}
