// What changed between two runs, and whether noise could explain it.

import { isSameEngine, isSameMachine } from './differences.js';
import { median, quantile } from './quartiles.js';
import { isOurs, pointAt } from './ratios.js';
import { type Line, OURS, type Point, type Results } from './results.js';
import { byEngine } from './rounds.js';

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

/** The default back end may have changed. A task runs on that, and so do the calls of users. */
function keyOf(line: Line, run: Results, followsDefault: boolean): string {
  if (!isOurs(line)) return line.id;
  const isDefault = followsDefault && line.backend === run.backend;
  return line.task ?? (isDefault ? `${line.algorithm} ${line.output}` : line.id);
}

function pairsOf(before: Results, after: Results, followsDefault: boolean): Pair[] {
  const earlier = new Map(before.lines.map((line) => [keyOf(line, before, followsDefault), line]));
  return after.lines.flatMap((line) =>
    line.points.flatMap((point) => {
      const was = earlier.get(keyOf(line, after, followsDefault));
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
  /** How far a ratio can move because of another CPU or engine. Otherwise this is 1. */
  readonly drift: number;
}

function machinesOf(peers: readonly Pair[], isAlike: boolean): Machines {
  const factors = peers.length > 0 ? peers.map(factorOf) : [1];
  const between = (low: number): number => quantile(factors, 1 - low) / quantile(factors, low);
  // Our SIMD code depends on the CPU more than the peers do. One peer shows no drift at all.
  const drift = isAlike ? 1 : factors.length > 1 ? between(0) ** 2 : Infinity;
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
  const isSame = isSameMachine(before, after);
  const pairs = pairsOf(before, after, isSame);
  const peers = pairs.filter(isYardstick);
  const machines = machinesOf(peers, isSame && isSameEngine(before, after));
  const peerAt = new Map(peers.map((pair) => [`${pair.bytes} ${pair.line.id}`, pair]));
  const changes = pairs
    .filter(({ line }) => isOurs(line))
    .map((ours) => {
      const rivals = ours.line.peers.flatMap((id) => peerAt.get(`${ours.bytes} ${id}`) ?? []);
      const [steadiest] = rivals.sort((a, b) => unsteadiness(a) - unsteadiness(b));
      // Another runtime is no fault of ours, and neither is another back end on another CPU.
      const isAlike =
        (isSame || ours.line.backend === ours.was.backend) &&
        before.runtime.name === after.runtime.name;
      return changeOf(ours, steadiest, isAlike ? machines : { ...machines, drift: Infinity });
    });
  const rank = ({ verdict }: Change): number => ['slower', 'same', 'faster'].indexOf(verdict);
  return changes.sort((a, b) => rank(a) - rank(b) || b.factor - a.factor);
}

export const hasSlowdown = (changes: readonly Change[]): boolean =>
  changes.some(({ verdict }) => verdict === 'slower');

/** Such as `Slower: 1. Faster: 0. Within the noise: 7.` */
export function summaryOf(changes: readonly Change[]): string {
  if (changes.length === 0) return 'These runs have no result in common.';
  const judged = changes.filter(({ noise }) => noise < Infinity);
  const count = (verdict: Change['verdict']): number =>
    judged.filter((change) => change.verdict === verdict).length;
  const rest = changes.length - judged.length;
  return (
    `Slower: ${count('slower')}. Faster: ${count('faster')}. Within the noise: ${count('same')}.` +
    (rest > 0 ? ` Not judged, since the runs differ too much: ${rest}.` : '')
  );
}

/** The change in the time of a call, such as `+21%`. */
export function changeText({ factor }: Change): string {
  const percent = Math.round(100 * (factor - 1));
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent)}%`;
}

export const noiseText = ({ noise }: Change): string =>
  noise === Infinity ? 'unknown' : `±${Math.round(100 * noise)}%`;
