// The suite's one timing loop.
import { Bench } from 'tinybench';
import type { Bytes, Call } from './peer.js';

/** Gives the mean nanoseconds of a call, so that a line pays for the garbage that it makes. */
export type Turn = (milliseconds: number) => Promise<number>;

/** `first` is a rough time for one call, in milliseconds. */
export function turnsOf(call: Call, message: Bytes, isAwaited: boolean, first: number): Turn {
  let each = Math.max(first, 0.01);
  return async (time) => {
    // A sample is a loop of calls, which dwarfs the cost of reading the clock.
    const calls = Math.ceil(time / 8 / each);
    const sample = isAwaited
      ? async () => {
          for (let i = 0; i < calls; i++) await call(message);
        }
      : () => {
          for (let i = 0; i < calls; i++) call(message);
        };
    // What the line before has left is not this one's to collect. Only Node's host offers this. It would
    // take the buffers that an awaited call is about to reuse.
    if (!isAwaited) globalThis.gc?.({ type: 'minor' });
    const bench = new Bench({ time, iterations: 1, warmup: false, throws: true });
    bench.add('calls', sample, { async: isAwaited });
    const [{ result }] = isAwaited ? await bench.run() : bench.runSync();
    if (result.state !== 'completed') throw new Error(`a benchmark ended as ${result.state}`);
    each = result.latency.mean / calls;
    return each * 1e6;
  };
}
