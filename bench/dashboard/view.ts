// The lines of one run that are relevant to one job.
import { againstFastest, isOurs, peersOf, usualPeer } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { topicId } from './topics.js';

export interface Run {
  readonly results: Results;
  /** Such as `recorded`, or a file's name. */
  readonly origin: string;
}

export interface View {
  readonly run: Run;
  /** Our line on the default back end of that runtime, or else on the best one that was timed. */
  readonly ours: Line;
  readonly otherBackends: readonly Line[];
  readonly peers: readonly Line[];
}

/** One for each kind of output that the run has for the job. */
export function viewsOf(run: Run, topic: string): View[] {
  const all = run.results.lines.filter((line) => isOurs(line) && topicId(line) === topic);
  return [...new Set(all.map(({ output }) => output))].map((output) => {
    const lines = all.filter((line) => line.output === output);
    const ours = lines.find(({ backend }) => backend === run.results.backend) ?? lines[0];
    const otherBackends = lines.filter((line) => line !== ours);
    return { run, ours, otherBackends, peers: peersOf(run.results, ours) };
  });
}

/**
 * Our line, the usual peer, and each peer that is the fastest at some size. Runners-up are added
 * until there are three peers.
 */
export function leadingLines({ ours, peers }: View): Line[] {
  const fastestOf = (some: readonly Line[], size: number): Line[] =>
    [againstFastest(ours, some, size)?.peer ?? []].flat();
  const sizes = ours.points.map(({ bytes }) => bytes);
  const leaders = new Set([
    ...[usualPeer(ours, peers) ?? []].flat(),
    ...sizes.flatMap((size) => fastestOf(peers, size)),
  ]);
  for (let more = 3 - leaders.size; more > 0; more--) {
    const rest = peers.filter((peer) => !leaders.has(peer));
    for (const peer of fastestOf(rest, Math.max(...sizes))) leaders.add(peer);
  }
  return [ours, ...leaders];
}
