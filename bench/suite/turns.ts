// The suite's one timing loop.
import { Bench } from 'tinybench';
import type { Bytes, Call } from './peer.js';

/**
 * Returns the mean nanoseconds per call. A mean includes the cost of collecting the call's garbage.
 */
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
    // Collect the previous line's garbage, so that this line does not pay for it. Only Node's host
    // has `gc`. Skip it for an awaited call, since it would free buffers that the call is about to
    // reuse.
    if (!isAwaited) globalThis.gc?.({ type: 'minor' });
    const bench = new Bench({ time, iterations: 1, warmup: false, throws: true });
    bench.add('calls', sample, { async: isAwaited });
    const [{ result }] = isAwaited ? await bench.run() : bench.runSync();
    if (result.state !== 'completed') throw new Error(`a benchmark ended as ${result.state}`);
    each = result.latency.mean / calls;
    return each * 1e6;
  };
}
