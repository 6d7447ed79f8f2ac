// Times two functions in short alternating rounds, so that both meet the same noise.
import { Bench } from 'tinybench';

const ROUNDS = 41;
const ROUND_MILLISECONDS = 25;
const WARM_UP_MILLISECONDS = 300;

export interface Measurement {
  /** Nanoseconds a call: the median over the rounds. */
  readonly ours: number;
  readonly peer: number;
  /** The quartiles, over the rounds, of the peer's time divided by ours. */
  readonly lead: readonly [low: number, median: number, high: number];
}

/** The mean, so that a function pays for the garbage collection that it causes. */
function nanosecondsPerCall(call: () => unknown, calls: number, milliseconds: number): number {
  const bench = new Bench({ time: milliseconds, iterations: 1, warmup: false, throws: true });
  bench.add(
    'calls',
    () => {
      for (let i = 0; i < calls; i++) call();
    },
    { async: false },
  );
  const [{ result }] = bench.runSync();
  if (result.state !== 'completed') throw new Error(`a benchmark ended as ${result.state}`);
  return (result.latency.mean * 1e6) / calls;
}

/** Warms a function up. Each sample then lasts about 0.2 ms, which dwarfs the clock's cost. */
function timer(call: () => unknown): () => number {
  const calls = Math.ceil(2e5 / nanosecondsPerCall(call, 8, WARM_UP_MILLISECONDS));
  return () => nanosecondsPerCall(call, calls, ROUND_MILLISECONDS);
}

function quartiles(values: readonly number[]): [number, number, number] {
  const sorted = [...values].sort((a, b) => a - b);
  const at = (fraction: number): number => sorted[Math.round(fraction * (sorted.length - 1))];
  return [at(0.25), at(0.5), at(0.75)];
}

export function measure(ours: () => unknown, peer: () => unknown): Measurement {
  const timeOurs = timer(ours);
  const timePeer = timer(peer);
  const rounds = Array.from({ length: ROUNDS }, (_, round) =>
    round % 2 === 0
      ? { ours: timeOurs(), peer: timePeer() }
      : { peer: timePeer(), ours: timeOurs() },
  );
  return {
    ours: quartiles(rounds.map((round) => round.ours))[1],
    peer: quartiles(rounds.map((round) => round.peer))[1],
    lead: quartiles(rounds.map((round) => round.peer / round.ours)),
  };
}
