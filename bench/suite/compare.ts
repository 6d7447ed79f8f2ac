// What changed between two runs, and whether noise could explain it.
import { median, quantile } from './quartiles.js';
import { isOurs, pointAt } from './ratios.js';
import { type Line, OURS, type Point, type Results } from './results.js';
import { byEngine } from './rounds.js';
import { runtimeOf } from './words.js';

/** One line at one size, in both runs. */
interface Pair {
  /** As in the later run. */
  readonly line: Line;
  /** As in the earlier run. */
  readonly was: Line;
  readonly bytes: number;
  readonly before: Point;
  readonly after: Point;
}

/** One of our lines, at one size. */
export interface Change extends Pair {
  /** The peer whose ratio to us is judged. With none, our time is. */
  readonly peer: Line | undefined;
  /** How many times as long our call now takes, after allowing for the machine's speed. */
  readonly factor: number;
  /** The relative change that noise could explain. It is infinite if the runs cannot be compared. */
  readonly noise: number;
  readonly verdict: 'slower' | 'faster' | 'same';
}

/** No smaller change counts, however steady the rounds. */
const LEAST_CHANGE = 1.1;

/** A task runs on the default back end, which is in its `id` and may have changed. */
const keyOf = (line: Line): string =>
  line.task !== undefined && isOurs(line) ? line.task : line.id;

function pairsOf(before: Results, after: Results): Pair[] {
  const earlier = new Map(before.lines.map((line) => [keyOf(line), line]));
  return after.lines.flatMap((line) =>
    line.points.flatMap((point) => {
      const was = earlier.get(keyOf(line));
      const old = was && pointAt(was, point.bytes);
      return old ? [{ line, was, bytes: point.bytes, before: old, after: point }] : [];
    }),
  );
}

/** Another release of a package may have another speed. The runtime's own is often all there is. */
const isYardstick = ({ line, was }: Pair): boolean =>
  line.library !== OURS && (line.version === was.version || line.library === 'node:crypto');

const factorOf = ({ before, after }: Pair): number => after.nanoseconds / before.nanoseconds;

/** Each engine's best round: whatever else the machine does can only add time. */
function samplesOf({ rounds }: Point): number[] {
  const engines = byEngine(rounds);
  return engines.length > 1 ? engines.map((each) => Math.min(...each)) : rounds;
}

/** The least and the greatest of our samples, each over the peer's from the same engine. */
function rangeOf(ours: Point, peer?: Point): { least: number; most: number } {
  const [own, theirs] = [samplesOf(ours), peer && samplesOf(peer)];
  const ratios = own.slice(0, theirs?.length).map((time, i) => time / (theirs?.[i] ?? 1));
  return { least: Math.min(...ratios), most: Math.max(...ratios) };
}

/** How far a peer's own time wanders within both runs. */
function unsteadiness({ before, after }: Pair): number {
  const [first, second] = [before, after].map((point) => rangeOf(point));
  return (first.most / first.least) * (second.most / second.least);
}

/** What the peers, whose code is the same in both runs, tell of the two machines. */
interface Machines {
  /** How many times as long the peers now take. */
  readonly factor: number;
  /** How far the peers disagree about that. */
  readonly spread: number;
  /** How far a ratio can move because the CPU is another model. On the same model this is 1. */
  readonly drift: number;
}

function machinesOf(peers: readonly Pair[], isSameCpu: boolean): Machines {
  if (peers.length === 0) return { factor: 1, spread: 1, drift: isSameCpu ? 1 : Infinity };
  const factors = peers.map(factorOf);
  const between = (low: number): number => quantile(factors, 1 - low) / quantile(factors, low);
  return { factor: median(factors), spread: between(0.25), drift: isSameCpu ? 1 : between(0.1) };
}

/** A change is beyond the noise if no engine of one run lies within the range of the other's. */
function changeOf(ours: Pair, peer: Pair | undefined, machines: Machines): Change {
  const machine = peer ? factorOf(peer) : machines.factor;
  const factor = factorOf(ours) / machine;
  const [before, after] = [rangeOf(ours.before, peer?.before), rangeOf(ours.after, peer?.after)];
  const scale = peer ? 1 : machine;
  const gap = factor > 1 ? after.least / scale / before.most : (before.least * scale) / after.most;
  const size = Math.max(factor, 1 / factor);
  const bound =
    Math.max(machines.drift, peer ? 1 : machines.spread) * Math.max(LEAST_CHANGE, size / gap);
  const verdict = size <= bound ? 'same' : factor > 1 ? 'slower' : 'faster';
  return { ...ours, peer: peer?.line, factor, noise: bound - 1, verdict };
}

/** Each point of ours that is in both runs. The slowdowns come first, the worst at the top. */
export function changesOf(before: Results, after: Results): Change[] {
  const pairs = pairsOf(before, after);
  const peers = pairs.filter(isYardstick);
  const isSameCpu = before.machine.cpu === after.machine.cpu;
  const machines = machinesOf(peers, isSameCpu);
  const peerAt = new Map(peers.map((pair) => [`${pair.bytes} ${pair.line.id}`, pair]));
  const changes = pairs
    .filter(({ line }) => isOurs(line))
    .map((ours) => {
      const rivals = ours.line.peers.flatMap((id) => peerAt.get(`${ours.bytes} ${id}`) ?? []);
      const [steadiest] = rivals.sort((a, b) => unsteadiness(a) - unsteadiness(b));
      // On another CPU, another back end is no fault of ours.
      const isAlike = isSameCpu || ours.line.backend === ours.was.backend;
      return changeOf(ours, steadiest, isAlike ? machines : { ...machines, drift: Infinity });
    });
  const rank = ({ verdict }: Change): number => ['slower', 'same', 'faster'].indexOf(verdict);
  return changes.sort((a, b) => rank(a) - rank(b) || b.factor - a.factor);
}

export const hasSlowdown = (changes: readonly Change[]): boolean =>
  changes.some(({ verdict }) => verdict === 'slower');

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
    const ids = new Set(other.lines.map(keyOf));
    const { length } = run.lines.filter((line) => isOurs(line) && !ids.has(keyOf(line)));
    return length > 0 ? [`Only the ${which} run has ${length} of its lines.`] : [];
  };
  const hasFew = [before, after].some(({ method }) => method.rounds < 9);
  const few = hasFew ? ['A run has under 9 rounds, so the noise may be more than it shows.'] : [];
  return [
    ...changed,
    ...few,
    ...onlyIn(before, after, 'earlier'),
    ...onlyIn(after, before, 'later'),
  ];
}
