// How rounds are shared among fresh engines, and put together again.
//
// A short call can be a third slower in one process than in the next, for as long as the process
// lives, since each has another layout in memory. So the rounds of one process understate the noise.
import { quartiles } from './quartiles.js';
import type { Line, Point, Results } from './results.js';

const ROUNDS_OF_AN_ENGINE = 3;

/** Cuts rounds into those of each engine. The last engine also takes the remainder. */
export function byEngine<T>(rounds: readonly T[]): T[][] {
  const length = Math.max(1, Math.floor(rounds.length / ROUNDS_OF_AN_ENGINE));
  return Array.from({ length }, (_, i) =>
    rounds.slice(
      i * ROUNDS_OF_AN_ENGINE,
      i < length - 1 ? (i + 1) * ROUNDS_OF_AN_ENGINE : Infinity,
    ),
  );
}

export function pointOf(bytes: number, times: readonly number[]): Point {
  const short = (time: number): number => Number(time.toPrecision(4));
  const [low, nanoseconds, high] = quartiles(times).map(short);
  return { bytes, nanoseconds, low, high, rounds: times.map(short) };
}

/** A peer that a later engine could not load keeps the rounds that it has. */
export function joinLines(lines: readonly Line[], more: readonly Line[]): Line[] {
  const later = new Map(more.map((line) => [line.id, line]));
  const joined = lines.map((line) => {
    const { points = [] } = later.get(line.id) ?? {};
    later.delete(line.id);
    const withMore = (point: Point, i: number): Point =>
      i < points.length ? pointOf(point.bytes, [...point.rounds, ...points[i].rounds]) : point;
    return { ...line, points: line.points.map(withMore) };
  });
  return [...joined, ...later.values()];
}

/** Two runs of one plan, as one. */
export const joinRuns = (first: Results, second: Results): Results => ({
  ...first,
  complete: second.complete,
  method: { ...first.method, rounds: first.method.rounds + second.method.rounds },
  lines: joinLines(first.lines, second.lines),
});
