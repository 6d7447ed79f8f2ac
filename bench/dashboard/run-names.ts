// What a run is called on the page.
import type { Results } from '../suite/results.js';
import { runtimeOf, titleOf } from '../suite/words.js';
import { element, shortened } from './dom.js';
import { topicsIn } from './topics.js';
import type { Run } from './view.js';

/** In the visitor's time zone. Swedish dates have the form 2026-12-29 13:00:00. */
export const dateOf = ({ date }: Results): string => new Date(date).toLocaleString('sv');

/** What tells a run from others of the same runtime. */
export const sourceOf = ({ origin, isRecorded, results }: Run): string =>
  isRecorded ? origin : `${shortened(origin)}, ${dateOf(results)}`;

export const runName = (run: Run): string =>
  `${shortened(runtimeOf(run.results))}, ${sourceOf(run)}`;

export const headingOf = (run: Run): HTMLElement =>
  element(
    'h3',
    {},
    `${titleOf(run.results)} `,
    element('small', { title: run.origin }, sourceOf(run)),
  );

/** The names of a run's jobs, or their number if there are many. */
export function contentsOf(results: Results): string {
  const ids = topicsIn(results).map(({ id }) => id);
  return ids.length > 3 ? `${ids.length} jobs` : ids.join(', ');
}
