// The list of runs: saving, loading and removing them.
import { checkFileSize, parseResults, type Results, resultsText } from '../suite/results.js';
import { runtimeOf, titleOf } from '../suite/words.js';
import { byId, element, note, onFiles, shortened } from './dom.js';
import { topicsIn } from './topics.js';
import type { Run } from './view.js';

export const headingOf = ({ results, origin }: Run): HTMLElement =>
  element('h3', {}, `${titleOf(results)} `, element('small', { title: origin }, shortened(origin)));

/** The names of a run's jobs, or their number if there are many. */
export function contentsOf(results: Results): string {
  const ids = topicsIn(results).map(({ id }) => id);
  return ids.length > 3 ? `${ids.length} jobs` : ids.join(', ');
}

function save(results: Results): void {
  const href = URL.createObjectURL(new Blob([resultsText(results)], { type: 'application/json' }));
  const name = `brwhash ${contentsOf(results)} ${runtimeOf(results)} ${results.date.slice(0, 10)}`;
  element('a', { href, download: `${name.replace(/[^\w.-]+/g, '-')}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function factsOf(results: Results): HTMLElement[] {
  const { date, machine, backend, method, complete, skipped } = results;
  const facts = [
    contentsOf(results),
    date.slice(0, 10),
    machine.system,
    ...(machine.cores === null ? [] : [`${machine.cores} cores`]),
    backend,
    `${method.rounds} rounds`,
    ...(complete ? [] : ['stopped early']),
  ];
  const summary = element('summary', {}, `Peers skipped: ${skipped.length}`);
  const reasons = skipped.map(({ id, reason }) => note(`${id}: ${reason}`));
  const details = element('details', { className: 'note' }, summary, ...reasons);
  return [note(facts.join(' · ')), ...(skipped.length > 0 ? [details] : [])];
}

async function read(file: File): Promise<Results> {
  checkFileSize(file.size);
  const results = parseResults(new Uint8Array(await file.arrayBuffer()));
  if (topicsIn(results).length === 0) throw new Error('it times nothing of brwhash');
  return results;
}

/**
 * A double click acts only once. Otherwise its second click would hit the next run's button, which
 * moves into this one's place.
 */
function button(text: string, act: () => void): HTMLElement {
  const onclick = ({ detail }: MouseEvent): unknown => detail < 2 && act();
  return element('button', { type: 'button', className: 'small', onclick }, text);
}

export interface Runs {
  readonly all: readonly Run[];
  readonly add: (run: Run) => void;
}

export function setUpRuns(first: readonly Run[], onChange: (added?: Run) => void): Runs {
  const all: Run[] = [];

  function list(run: Run): void {
    const remove = (): void => {
      all.splice(all.indexOf(run), 1);
      card.remove();
      onChange();
      byId('load').focus();
    };
    const controls = element(
      'div',
      { className: 'row', role: 'group', ariaLabel: `${titleOf(run.results)}, ${run.origin}` },
      button('Save JSON', () => save(run.results)),
      button('Remove', remove),
    );
    const parts = [headingOf(run), ...factsOf(run.results), controls];
    const card = element('li', { className: 'card' }, ...parts);
    all.push(run);
    byId('runs').append(card);
  }

  function add(run: Run): void {
    list(run);
    onChange(run);
  }

  onFiles('load', 'results-file', async (files) => {
    const problems: string[] = [];
    for (const file of files) {
      await read(file).then(
        (results) => add({ results, origin: file.name }),
        ({ message }: Error) => problems.push(`${file.name} was not loaded: ${message}.`),
      );
    }
    byId('problem').textContent = problems.join('\n');
    if (problems.length === 0) byId('answer').scrollIntoView();
  });
  for (const run of first) list(run);
  return { all, add };
}
