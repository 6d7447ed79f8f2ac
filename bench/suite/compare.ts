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
  const factors = peers.length > 0 ? peers.map(factorOf) : [1];
  const between = (low: number): number => quantile(factors, 1 - low) / quantile(factors, low);
  // Our SIMD code depends on the CPU more than the peers do. One peer shows no drift at all.
  const drift = isSameCpu ? 1 : factors.length > 1 ? between(0) ** 2 : Infinity;
  return { factor: median(factors), spread: between(0.25), drift };
}

function changeOf(ours: Pair, peer: Pair | undefined, machines: Machines): Change {
  const machine = peer ? factorOf(peer) : machines.factor;
  const factor = factorOf(ours) / machine;
  const [before, after] = [rangeOf(ours.before, peer?.before), rangeOf(ours.after, peer?.after)];
  const scale = peer ? 1 : machine;
  // Each is above 1 in the direction of the change. `gap` lies between the engines of the two runs,
  // and `stray` is the part of the change that is only the peer's own, beside the other peers.
  const [size, gap, stray] =
    factor > 1
      ? [factor, after.least / scale / before.most, machines.factor / machine]
      : [1 / factor, (before.least * scale) / after.most, machine / machines.factor];
  const own = Math.max(LEAST_CHANGE, size / gap, stray * Math.sqrt(LEAST_CHANGE));
  const bound = own * Math.max(machines.drift, peer ? 1 : machines.spread);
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

/** Before 0.3.0, one engine ran all the rounds. */
const hasFewEngines = ({ method, lines }: Results): boolean =>
  method.rounds < 9 || lines.some((line) => isOurs(line) && /^0\.[12]\./.test(`${line.version}`));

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
  const few = [before, after].some(hasFewEngines)
    ? ['A run had under three processes, so the noise may be more than it shows.']
    : [];
  return [
    ...changed,
    ...few,
    ...onlyIn(before, after, 'earlier'),
    ...onlyIn(after, before, 'later'),
  ];
}
