// Compares our lines with their peers.
import { quartiles } from './quartiles.js';
import type { Line, Point, Results } from './results.js';

/** The peer's time divided by ours: above 1, we are faster. */
export interface Ratio {
  readonly peer: Line;
  /** From the two median times, so it agrees with the speeds that are shown beside it. */
  readonly median: number;
  /** The quartiles of the rounds' own ratios, widened to hold `median`. */
  readonly low: number;
  readonly high: number;
  /** A tie has 1 between `low` and `high`. */
  readonly verdict: 'win' | 'tie' | 'loss';
  /** Whether `low` or `high` is more than a fifth from `median`. */
  readonly isNoisy: boolean;
}

export const pointAt = (line: Line, size: number): Point | undefined =>
  line.points.find(({ bytes }) => bytes === size);

export const isOurs = (line: Line): boolean => line.backend !== null;

/** The lines of one-shot calls, without the lines of tasks. */
export const oneShots = ({ lines }: Results): Line[] =>
  lines.filter(({ task }) => task === undefined);

export function sizesOf(lines: readonly Line[]): number[] {
  const sizes = new Set(lines.flatMap(({ points }) => points.map(({ bytes }) => bytes)));
  return [...sizes].sort((a, b) => a - b);
}

export const peersOf = ({ lines }: Results, ours: Line): Line[] =>
  lines.filter(({ id }) => ours.peers.includes(id));

/** One point's time over another's, in each round that they ran together. */
const roundRatios = (over: Point, under: Point): number[] =>
  over.rounds.slice(0, under.rounds.length).map((time, i) => time / under.rounds[i]);

export function ratioAt(ours: Line, peer: Line, size: number): Ratio | undefined {
  const [own, theirs] = [ours, peer].map((line) => pointAt(line, size));
  if (own === undefined || theirs === undefined) return undefined;
  const median = theirs.nanoseconds / own.nanoseconds;
  const [first, , third] = quartiles(roundRatios(theirs, own));
  const [low, high] = [Math.min(first, median), Math.max(third, median)];
  const verdict = low > 1 ? 'win' : high < 1 ? 'loss' : 'tie';
  return { peer, median, low, high, verdict, isNoisy: Math.max(high / median, median / low) > 1.2 };
}

/** The least favourable ratio at this size. */
export function againstFastest(
  ours: Line,
  peers: readonly Line[],
  size: number,
): Ratio | undefined {
  return peers
    .flatMap((peer) => ratioAt(ours, peer, size) ?? [])
    .sort((a, b) => a.median - b.median)
    .at(0);
}

/** What people use today: the runtime's own cryptography, or else the usual package or command. */
const USUAL = ['node:crypto', 'WebCrypto', 'cookie-signature', 'jose', 'sha256sum', 'openssl'];

/** Outside a task, the usual peer has our algorithm, or HMAC if ours is a non-standard MAC. */
export function usualPeer(ours: Line, peers: readonly Line[]): Line | undefined {
  const alike = peers.filter(
    ({ algorithm }) =>
      ours.task !== undefined || [ours.algorithm, 'hmacSha256'].includes(algorithm),
  );
  return USUAL.flatMap((name) => alike.filter(({ library }) => library === name)).at(0);
}

/**
 * A baseline only moves the bytes, and does not do the job. It shows the job's lowest possible
 * cost.
 */
export const isBaseline = ({ library }: Line): boolean =>
  ['the runtime', 'the browser'].includes(library);

export interface Standing {
  readonly usual: Ratio | undefined;
  readonly fastest: Ratio | undefined;
}

/** The two ratios of a headline. */
export function standingOf(run: Results, ours: Line, size: number): Standing {
  const peers = peersOf(run, ours).filter((peer) => !isBaseline(peer));
  const usual = usualPeer(ours, peers);
  return { usual: usual && ratioAt(ours, usual, size), fastest: againstFastest(ours, peers, size) };
}

/** Our line of each task, and of each algorithm on the default back end. */
export const mainLines = ({ lines, backend }: Results): Line[] =>
  lines.filter((line) => (line.task === undefined ? line.backend === backend : isOurs(line)));

/** Each main line at each of its sizes, against the fastest peer. The worst come first. */
export const worstFirst = (run: Results): { line: Line; point: Point; ratio: Ratio }[] =>
  mainLines(run)
    .flatMap((line) =>
      line.points.flatMap((point) => {
        const ratio = standingOf(run, line, point.bytes).fastest;
        return ratio ? [{ line, point, ratio }] : [];
      }),
    )
    .sort((a, b) => a.ratio.median - b.ratio.median);

/** Our line of each task, at each of its sizes and against each of its peers. */
export const taskPoints = (
  run: Results,
): { line: Line; point: Point; ratio: Ratio | undefined }[] =>
  run.lines
    .filter((line) => line.task !== undefined && isOurs(line))
    .flatMap((line) =>
      line.points.flatMap((point) => {
        const ratios = peersOf(run, line).map((peer) => ratioAt(line, peer, point.bytes));
        return (ratios.length > 0 ? ratios : [undefined]).map((ratio) => ({ line, point, ratio }));
      }),
    );
