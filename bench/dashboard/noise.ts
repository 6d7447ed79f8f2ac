// What the page says about figures whose rounds disagree.
import { type Ratio, worstFirst } from '../suite/ratios.js';
import type { Results } from '../suite/results.js';
import { peerName, ratioText } from '../suite/words.js';

/** A warning if any of a result's ratios is noisy. */
export function noiseOfResult(ratios: readonly (Ratio | undefined)[]): string[] {
  const noisy = ratios.find((ratio) => ratio?.isNoisy);
  if (noisy === undefined) return [];
  const [low, high] = [noisy.low, noisy.high].map((median) => ratioText({ ...noisy, median }));
  return [
    `This result is noisy: against ${peerName(noisy.peer)}, its rounds spread from ${low} to ${high}. `,
    'Run it again on a quiet machine before you rely on it.',
  ];
}

/** How many of the run's results are noisy, if any are. */
export function noiseOfRun(results: Results): string[] {
  const rows = worstFirst(results);
  const noisy = rows.filter(({ ratio }) => ratio.isNoisy).length;
  return noisy > 0 ? [`noisy in ${noisy} of ${rows.length} results`] : [];
}
