// The lines of one run that are relevant to one job.
import { againstFastest, isBaseline, isOurs, peersOf, usualPeer } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { topicId } from './topics.js';

export interface Run {
  /** Its name in an address. */
  readonly id: string;
  readonly results: Results;
  /** Such as `recorded`, or a file's name. */
  readonly origin: string;
  readonly isRecorded: boolean;
}

export interface View<R = Run> {
  readonly run: R;
  /** Our line on the default back end of that runtime, or else on the best one that was timed. */
  readonly ours: Line;
  readonly otherBackends: readonly Line[];
  readonly peers: readonly Line[];
}

/** One for each kind of output that the run has for the job. */
export function viewsOf<R extends Pick<Run, 'results'>>(run: R, topic: string): View<R>[] {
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
export function leadingLines({ ours, peers }: View<unknown>): Line[] {
  const fastestOf = (some: readonly Line[], size: number): Line[] =>
    [againstFastest(ours, some, size)?.peer ?? []].flat();
  const sizes = ours.points.map(({ bytes }) => bytes);
  // The answer names the fastest of these, so it needs a bar even where a baseline is faster.
  const rivals = peers.filter((peer) => !isBaseline(peer));
  const leaders = new Set([
    ...[usualPeer(ours, peers) ?? []].flat(),
    ...sizes.flatMap((size) => [...fastestOf(peers, size), ...fastestOf(rivals, size)]),
  ]);
  for (let more = 3 - leaders.size; more > 0; more--) {
    const rest = peers.filter((peer) => !leaders.has(peer));
    for (const peer of fastestOf(rest, Math.max(...sizes))) leaders.add(peer);
  }
  return [ours, ...leaders];
}

/** A sentence that names the job's peers that could not run, if there are any. */
export function skippedPeers({ run, ours, peers }: View): string[] {
  // An id is ALGORITHM/LIBRARY/OUTPUT, and then /TASK in a task. A library's name may have a slash.
  const algorithms = [ours, ...peers].map(({ algorithm }) => algorithm);
  const libraries = run.results.skipped.flatMap(({ id }) => {
    const [, algorithm, library, task] = id.match(/^(.*?)\/(.*)\/(?:new|given)(?:\/(.*))?$/) ?? [];
    const isPeer = task === ours.task && (task !== undefined || algorithms.includes(algorithm));
    return isPeer ? [library] : [];
  });
  return libraries.length > 0 ? [`Skipped here: ${[...new Set(libraries)].join(', ')}.`] : [];
}
