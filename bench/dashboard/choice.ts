// Finds the closest match to an address among the results that the page has.
import { isOurs, sizesOf } from '../suite/ratios.js';
import { type Address, DEFAULTS, FLAGS } from './address.js';
import { type Topic, topicsIn, topicsOf } from './topics.js';
import { FUNCTIONS } from './try-it.js';
import { type Run, type View, viewsOf } from './view.js';

/** The values of an address's `view`, with their titles. */
export const PAGES = new Map([
  ['result', 'One result'],
  ['runtimes', 'All runtimes'],
  ['worst', 'Worst first'],
  ['compare', 'Before and after'],
  ['try', 'Try it'],
]);

export interface Choice {
  /** What is shown. It differs from the wanted address wherever that has no exact match. */
  readonly address: Address & { readonly view: string; readonly function: string };
  readonly topics: readonly Topic[];
  readonly topic: Topic;
  readonly view: View;
  /** The job's views for each kind of output. */
  readonly outputs: readonly View[];
  readonly sizes: readonly number[];
  readonly size: number;
  readonly before: Run;
  readonly after: Run;
}

const [FIRST_JOB, FIRST_SIZE] = ['mac', 1024];

export const hasJob = (run: Run, job = FIRST_JOB): boolean => viewsOf(run, job).length > 0;

const isAlike = (a: Run, b: Run | undefined): boolean =>
  a.results.runtime.name === b?.results.runtime.name;

/** `wanted` if it has the job. Otherwise another run that does, of the same runtime if possible. */
export const runFor = (runs: readonly Run[], job: string, wanted?: Run): Run | undefined =>
  [...(wanted ? [wanted] : []), ...runs.filter((run) => isAlike(run, wanted)), ...runs].find(
    (run) => hasJob(run, job),
  );

function nearest(sizes: readonly number[], text: string | undefined): number {
  const size = /^[1-9]\d{0,15}$/.test(text ?? '') ? Number(text) : FIRST_SIZE;
  const distance = (bytes: number): number => Math.abs(Math.log(bytes / size));
  return [...sizes].sort((a, b) => distance(a) - distance(b))[0];
}

/** The visitor's last two runs, older first. A single one follows its runtime's recorded run. */
function lastPair(runs: readonly Run[]): Run[] {
  const own = runs.filter(({ isRecorded }) => !isRecorded).slice(-2);
  if (own.length === 2) {
    return own.sort((a, b) => Date.parse(a.results.date) - Date.parse(b.results.date));
  }
  const after = own.at(0) ?? runs[0];
  return [runs.find((run) => isAlike(run, after)) ?? after, after];
}

export function settle(runs: readonly Run[], wanted: Address): Choice {
  const find = (id: string | undefined): Run | undefined => runs.find((run) => run.id === id);
  const page = [...PAGES.keys()].find((id) => id === wanted.view) ?? DEFAULTS.view;
  const topics = topicsOf(runs.flatMap(({ results }) => results.lines.filter(isOurs)));

  // The job decides the run, except in the one view that shows a whole run.
  const wantedRun = find(wanted.run);
  const ofRun = topicsIn((wantedRun ?? runs[0]).results);
  const topic =
    (page === 'worst' ? ofRun : topics).find(({ id }) => id === wanted.job) ??
    ofRun.find(({ id }) => id === FIRST_JOB) ??
    ofRun[0];
  const run = runFor(runs, topic.id, wantedRun) as Run;

  const views = (page === 'runtimes' ? [run, ...runs] : [run]).flatMap((r) => viewsOf(r, topic.id));
  const outputs = views.filter(
    (view) => view === views.find(({ ours }) => ours.output === view.ours.output),
  );
  const output = wanted.output ?? DEFAULTS.output;
  const view = outputs.find(({ ours }) => ours.output === output) ?? outputs[0];
  const lines = views.map(({ ours }) => ours).filter((ours) => ours.output === view.ours.output);
  const sizes = sizesOf(lines);
  const size = nearest(sizes, wanted.size);

  const [older, newer] = lastPair(runs);
  const [before, after] = [find(wanted.before) ?? older, find(wanted.after) ?? newer];
  const hasPair = page === 'compare' || (wanted.before ?? wanted.after) !== undefined;
  const address = {
    view: page,
    run: run.id,
    job: topic.id,
    size: `${size}`,
    output: view.ours.output,
    ...(hasPair && { before: before.id, after: after.id }),
    function: FUNCTIONS.find((name) => name === wanted.function) ?? DEFAULTS.function,
    sort: wanted.sort?.match(/^-?(ours|peer|run|\d+)$/)?.[0],
    ...Object.fromEntries(FLAGS.filter((flag) => wanted[flag] === '1').map((flag) => [flag, '1'])),
  };
  return { address, topics, topic, view, outputs, sizes, size, before, after };
}
