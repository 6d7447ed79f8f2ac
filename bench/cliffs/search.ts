// Finds the pair of sizes at which a shorter message takes the most time over a longer one.
import { median } from '../quartiles.js';

export interface Cliff {
  readonly shorter: number;
  readonly longer: number;
  /** The shorter message's time divided by the longer one's. */
  readonly ratio: number;
}

const LONGEST = 8192;

/** Each size up to 80. Then those beside a multiple of a step that grows, as blocks and limits do. */
export const SIZES = Array.from({ length: LONGEST + 1 }, (_, size) => size).filter((size) => {
  const step = size <= 512 ? 16 : size <= 2048 ? 64 : 256;
  return size <= 80 || (size + 1) % step <= 2;
});

const SWEEP_ROUNDS = 9;
const SUSPECTS = 8;
const SUSPECT_ROUNDS = 61;

/** A sample is shorter than most changes in a shared machine's speed, and dwarfs the clock's cost. */
const SAMPLE_MILLISECONDS = 0.04;

type Call = (message: unknown) => unknown;

function millisecondsPerCall(call: Call, message: unknown, calls: number): number {
  const start = performance.now();
  for (let i = 0; i < calls; i++) call(message);
  return (performance.now() - start) / calls;
}

function timer(call: Call, message: unknown): () => number {
  const estimates = [1, 2, 3].map(() => millisecondsPerCall(call, message, 8));
  const calls = Math.ceil(SAMPLE_MILLISECONDS / Math.min(...estimates));
  return () => millisecondsPerCall(call, message, calls);
}

/** Each time is a multiple of the first timer's just after, so that slow spells cancel. */
function sweep(timers: readonly (() => number)[]): number[] {
  const rounds = Array.from({ length: SWEEP_ROUNDS }, () =>
    timers.map((time) => time() / timers[0]()),
  );
  return timers.map((_, i) => median(rounds.map((round) => round[i])));
}

/** Each index with the fastest one after it, worst first. */
function suspectsAmong(times: readonly number[]): [number, number][] {
  return times
    .slice(0, -1)
    .map((_, i): [number, number] => [i, times.indexOf(Math.min(...times.slice(i + 1)), i + 1)])
    .sort(([a, b], [c, d]) => times[c] / times[d] - times[a] / times[b])
    .slice(0, SUSPECTS);
}

/** The worst of many noisy ratios is too high, so the suspects are timed afresh, side by side. */
export function worstCliff(call: Call, messages: readonly unknown[]): Cliff {
  for (let round = 0; round < 20; round++) {
    for (const message of messages) millisecondsPerCall(call, message, 4);
  }
  const timers = messages.map((message) => timer(call, message));
  const cliffs = suspectsAmong(sweep(timers)).map(([i, j]) => ({
    shorter: SIZES[i],
    longer: SIZES[j],
    ratio: median(Array.from({ length: SUSPECT_ROUNDS }, () => timers[i]() / timers[j]())),
  }));
  return cliffs.reduce((worst, cliff) => (cliff.ratio > worst.ratio ? cliff : worst));
}
