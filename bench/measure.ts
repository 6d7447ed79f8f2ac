// Times functions in short alternating rounds, so that all meet the same noise.
import { Bench, type Task } from 'tinybench';
import { median, quartiles } from './quartiles.js';

export interface Schedule {
  readonly rounds: number;
  /** For each function in a round. */
  readonly milliseconds: number;
  /** In milliseconds. */
  readonly warmUp: number;
}

export interface Timing {
  /** A call's time: the median over the rounds. */
  readonly nanoseconds: number;
  /** The quartiles, over the rounds, of this time divided by the first function's. */
  readonly ratio: readonly [low: number, median: number, high: number];
}

/** A bench that repeats one sample, for so long. */
export function benchOf(sample: () => unknown, milliseconds: number, isAwaited = false): Bench {
  const bench = new Bench({ time: milliseconds, iterations: 1, warmup: false, throws: true });
  return bench.add('calls', sample, { async: isAwaited });
}

/** A sample's milliseconds. The mean, so that a function pays for the garbage that it makes. */
export function meanOf([{ result }]: readonly Task[]): number {
  if (result.state !== 'completed') throw new Error(`a benchmark ended as ${result.state}`);
  return result.latency.mean;
}

function nanosecondsPerCall(call: () => unknown, calls: number, milliseconds: number): number {
  const sample = (): void => {
    for (let i = 0; i < calls; i++) call();
  };
  return (meanOf(benchOf(sample, milliseconds).runSync()) * 1e6) / calls;
}

/** Warms a function up. Each sample then lasts about 0.2 ms, which dwarfs the clock's cost. */
function timer(call: () => unknown, { milliseconds, warmUp }: Schedule): () => number {
  const calls = Math.ceil(2e5 / nanosecondsPerCall(call, 8, warmUp));
  return () => nanosecondsPerCall(call, calls, milliseconds);
}

export function measure(calls: readonly (() => unknown)[], schedule: Schedule): Timing[] {
  const timers = calls.map((call) => timer(call, schedule));
  const rounds = Array.from({ length: schedule.rounds }, (_, round) =>
    round % 2 === 0
      ? timers.map((time) => time())
      : [...timers]
          .reverse()
          .map((time) => time())
          .reverse(),
  );
  return summarise(rounds);
}

/** Each round holds a time for each function. */
export function summarise(rounds: readonly (readonly number[])[]): Timing[] {
  return rounds[0].map((_, i) => ({
    nanoseconds: median(rounds.map((round) => round[i])),
    ratio: quartiles(rounds.map((round) => round[i] / round[0])),
  }));
}
