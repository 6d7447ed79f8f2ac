// The visitor's choice of a runtime, a job and a size. Only choices that have results are offered.
import { algorithms } from 'brwhash';
import { isOurs } from '../suite/ratios.js';
import { OUTPUTS, runtimeOf, sizeText } from '../suite/words.js';
import { byId, element, shortened } from './dom.js';
import { type Topic, topicsIn, topicsOf } from './topics.js';
import { type Run, type View, viewsOf } from './view.js';

const [runtime, job, size, output] = ['runtime', 'job', 'size', 'output'].map(
  byId<HTMLSelectElement>,
);

/**
 * The visitor's last choice. A job that lacks this size uses the nearest one, but the size is
 * remembered for the next job.
 */
const wanted = { run: undefined as Run | undefined, job: 'mac', size: 1024, output: 'new' };

export interface Choice {
  readonly topic: Topic;
  /** Undefined if every run has been removed. */
  readonly view: View | undefined;
  readonly size: number;
}

const has = (run: Run, topic: string): boolean => viewsOf(run, topic).length > 0;

/**
 * The wanted run if it has the job. Otherwise another run that does, of the same runtime if
 * possible.
 */
function runFor(runs: readonly Run[], topic: string): Run | undefined {
  const alike = runs.filter((run) => run.results.runtime.name === wanted.run?.results.runtime.name);
  return [...runs.filter((run) => run === wanted.run), ...alike, ...runs].find((run) =>
    has(run, topic),
  );
}

function offerJobs(topics: readonly Topic[], runs: readonly Run[], shown: Run | undefined): void {
  const optionFor = ({ id, title }: Topic): HTMLOptionElement => {
    const other = runFor(runs, id)?.results.runtime.name;
    const where = other === shown?.results.runtime.name ? '' : ` (in ${other})`;
    return new Option(shortened(title) + where, id);
  };
  job.replaceChildren(
    ...[...new Set(topics.map(({ group }) => group))].map((label) =>
      element('optgroup', { label }, ...topics.filter((t) => t.group === label).map(optionFor)),
    ),
  );
}

function offer(select: HTMLSelectElement, options: [string, unknown][], value: unknown): void {
  select.replaceChildren(...options.map(([text, each]) => new Option(text, `${each}`)));
  select.value = `${value}`;
  select.disabled = options.length === 0;
}

/** Selects a run, and a job that the run has. */
export function turnTo(run: Run): void {
  wanted.run = run;
  if (!has(run, wanted.job)) wanted.job = topicsIn(run.results).at(0)?.id ?? wanted.job;
}

/** Sets the controls to the closest match for `wanted` that the runs have. */
export function settle(runs: readonly Run[], onChange: () => void): Choice {
  const timed = runs.flatMap(({ results }) => results.lines.filter(isOurs));
  const runnable = Object.values(algorithms).map(({ name, kind }) => ({ algorithm: name, kind }));
  const topics = topicsOf(timed.length > 0 ? timed : runnable);
  const topic = topics.find(({ id }) => id === wanted.job) ?? topics[0];
  const run = runFor(runs, topic.id);
  const views = run ? viewsOf(run, topic.id) : [];
  const view = views.find(({ ours }) => ours.output === wanted.output) ?? views.at(0);
  const sizes = view?.ours.points.map(({ bytes }) => bytes) ?? [];
  const distance = (bytes: number): number => Math.abs(Math.log(bytes / wanted.size));
  const [nearest] = [...sizes].sort((a, b) => distance(a) - distance(b));

  const nameOf = ({ results, origin }: Run): string =>
    `${shortened(runtimeOf(results))}, ${shortened(origin)}`;
  offer(
    runtime,
    runs.map((each, i) => [nameOf(each), i]),
    run && runs.indexOf(run),
  );
  offerJobs(topics, runs, run);
  job.value = topic.id;
  offer(
    size,
    sizes.map((bytes) => [sizeText(bytes), bytes]),
    nearest,
  );
  offer(
    output,
    views.map(({ ours }) => [OUTPUTS[ours.output], ours.output]),
    view?.ours.output,
  );
  byId('output-label').hidden = views.length < 2;

  const changes = new Map<HTMLSelectElement, (value: string) => unknown>([
    [runtime, (value) => turnTo(runs[Number(value)])],
    [job, (value) => Object.assign(wanted, { job: value })],
    [size, (value) => Object.assign(wanted, { size: Number(value) })],
    [output, (value) => Object.assign(wanted, { output: value })],
  ]);
  for (const [select, change] of changes) {
    select.onchange = () => {
      change(select.value);
      onChange();
    };
  }
  return { topic, view, size: nearest };
}
