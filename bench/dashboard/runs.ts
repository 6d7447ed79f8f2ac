// The list of runs: showing, saving and loading them.
import { checkFileSize, parseResults, type Results, resultsText } from '../suite/results.js';
import { runtimeOf, titleOf } from '../suite/words.js';
import { byId, element, note, onFiles } from './dom.js';

export interface Run {
  readonly results: Results;
  /** Such as `Recorded`, or a file's name. */
  readonly origin: string;
}

export const headingOf = ({ results, origin }: Run): HTMLElement =>
  element('h3', {}, `${titleOf(results)} `, element('small', {}, origin));

export function showProblem(text: string): void {
  byId('problem').textContent = text;
}

function save(results: Results): void {
  const href = URL.createObjectURL(new Blob([resultsText(results)], { type: 'application/json' }));
  const name = `brwhash ${runtimeOf(results)} ${results.date.slice(0, 10)}`;
  element('a', { href, download: `${name.replace(/[^\w.-]+/g, '-')}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function factsOf({ date, machine, backend, method, complete, skipped }: Results): HTMLElement[] {
  const facts = [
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
  return parseResults(new Uint8Array(await file.arrayBuffer()));
}

export interface Runs {
  readonly add: (...runs: Run[]) => void;
  readonly shown: () => Run[];
}

export function setUpRuns(onChange: () => void): Runs {
  const ticks = new Map<Run, HTMLInputElement>();

  function cardOf(run: Run): HTMLElement {
    const tick = element('input', { type: 'checkbox', checked: true, onchange: onChange });
    ticks.set(run, tick);
    const button = (text: string, onclick: () => void): HTMLElement =>
      element('button', { type: 'button', className: 'small', onclick }, text);
    const remove = (): void => {
      ticks.delete(run);
      card.remove();
      byId('load').focus();
      onChange();
    };
    const controls = element(
      'div',
      { className: 'row', role: 'group', ariaLabel: `${titleOf(run.results)}, ${run.origin}` },
      element('label', { className: 'tick' }, tick, 'Show'),
      button('Save JSON', () => save(run.results)),
      button('Remove', remove),
    );
    const parts = [headingOf(run), ...factsOf(run.results), controls];
    const card = element('li', { className: 'card' }, ...parts);
    return card;
  }

  const add: Runs['add'] = (...runs) => {
    byId('runs').append(...runs.map(cardOf));
    onChange();
  };

  onFiles('load', 'results-file', async (files) => {
    const problems: string[] = [];
    for (const file of files) {
      await read(file).then(
        (results) => add({ results, origin: file.name }),
        ({ message }: Error) => problems.push(`${file.name} was not loaded: ${message}.`),
      );
    }
    showProblem(problems.join('\n'));
  });
  return { add, shown: () => [...ticks.keys()].filter((run) => ticks.get(run)?.checked) };
}
