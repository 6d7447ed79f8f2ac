// What changed between two runs, and whether noise could explain it.
import { isOurs, peersOf, pointAt } from './ratios.js';
import type { Line, Point, Results } from './results.js';
import { runtimeOf } from './words.js';

/** One of our lines, at one size. */
export interface Change {
  /** As in the later run. */
  readonly line: Line;
  readonly bytes: number;
  readonly before: Point;
  readonly after: Point;
  /** The yardstick. With none, the times themselves are compared. */
  readonly peer: Line | undefined;
  /** How many times as long our call now takes. */
  readonly factor: number;
  /** The relative change that noise could explain. It is infinite if the runs cannot be compared. */
  readonly noise: number;
  readonly verdict: 'slower' | 'faster' | 'same';
}

/** Each point of ours that is in both runs. The slowdowns come first, the worst at the top. */
export function changesOf(before: Results, after: Results): Change[] {
  const earlier = new Map(before.lines.map((line) => [line.id, line]));
  const changes = after.lines.filter(isOurs).flatMap((line) =>
    line.points.flatMap((point): Change[] => {
      const { bytes } = point;
      const pointBefore = ({ id }: Line) => earlier.get(id)?.points.find((p) => p.bytes === bytes);
      const old = pointBefore(line);
      if (!old) return [];
      const peer = peersOf(after, line).find((each) => pointBefore(each) && pointAt(each, bytes));
      const scale = peer
        ? (pointAt(peer, bytes) as Point).nanoseconds / (pointBefore(peer) as Point).nanoseconds
        : 1;
      const factor = point.nanoseconds / old.nanoseconds / scale;
      const isBlind = !peer && before.machine.cpu !== after.machine.cpu;
      const spread = Math.max(point.high / point.low, old.high / old.low) - 1;
      const noise = isBlind ? Infinity : Math.max(0.1, spread);
      const verdict = factor > 1 + noise ? 'slower' : factor < 1 / (1 + noise) ? 'faster' : 'same';
      return [{ line, bytes, before: old, after: point, peer, factor, noise, verdict }];
    }),
  );
  const rank = ({ verdict }: Change): number => ['slower', 'same', 'faster'].indexOf(verdict);
  return changes.sort((a, b) => rank(a) - rank(b) || b.factor - a.factor);
}

/** The change in the time of a call, such as `+21%`. */
export function changeText({ factor }: Change): string {
  const percent = Math.round(100 * (factor - 1));
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent)}%`;
}

export const noiseText = ({ noise }: Change): string =>
  noise === Infinity ? 'unknown' : `±${Math.round(100 * noise)}%`;

/** Sentences on whatever else differs, and may explain a change. */
export function differencesOf(before: Results, after: Results): string[] {
  const facts: Record<string, (run: Results) => string> = {
    CPU: ({ machine }) => machine.cpu,
    runtime: runtimeOf,
    'default back end': ({ backend }) => backend,
  };
  const changed = Object.entries(facts)
    .filter(([, of]) => of(before) !== of(after))
    .map(([what, of]) => `The ${what} was ${of(before)}, and is now ${of(after)}.`);
  const onlyIn = (run: Results, other: Results, which: string): string[] => {
    const ids = new Set(other.lines.map(({ id }) => id));
    const { length } = run.lines.filter((line) => isOurs(line) && !ids.has(line.id));
    return length > 0 ? [`Only the ${which} run has ${length} of its lines.`] : [];
  };
  return [...changed, ...onlyIn(before, after, 'earlier'), ...onlyIn(after, before, 'later')];
}
