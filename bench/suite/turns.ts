// The suite's one timing loop.
import { Bench } from 'tinybench';
import type { Trial } from './peer.js';

/**
 * Returns the mean nanoseconds per call. A mean includes the cost of collecting the call's garbage.
 */
export type Turn = (milliseconds: number) => Promise<number>;

/** Holds each result, so that no engine can leave out the work of making it. */
const kept: unknown[] = [undefined];

/** Reading from a string makes an engine join it if it is a rope, as whoever sends it must. */
function keep(result: unknown): void {
  if (Array.isArray(result)) for (const each of result) keep(each);
  else kept[0] = typeof result === 'string' ? result.charCodeAt(result.length >> 1) : result;
}

export function turnsOf({ call, inputs, isAwaited, first }: Trial): Turn {
  const mask = inputs.length - 1;
  let each = Math.max(first, 0.01);
  return async (time) => {
    // A sample is a loop of calls, which dwarfs the cost of reading the clock.
    const calls = Math.ceil(time / 8 / each);
    const sample = isAwaited
      ? async () => {
          for (let i = 0; i < calls; i++) keep(await call(inputs[i & mask]));
        }
      : () => {
          for (let i = 0; i < calls; i++) keep(call(inputs[i & mask]));
        };
    // Collect the previous line's garbage, so that this line does not pay for it. A browser has
    // no `gc`. Skip it for an awaited call, since it would free buffers that the call is about to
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
