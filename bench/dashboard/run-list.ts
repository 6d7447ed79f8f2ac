// Draws the list of runs, each with buttons to save and remove it.
import { type Results, resultsText } from '../suite/results.js';
import { runtimeOf } from '../suite/words.js';
import { byId, element, note } from './dom.js';
import { noiseOfRun } from './noise.js';
import { contentsOf, dateOf, headingOf, runName } from './run-names.js';
import type { Run } from './view.js';

function save(results: Results): void {
  const href = URL.createObjectURL(new Blob([resultsText(results)], { type: 'application/json' }));
  const name = `brwhash ${contentsOf(results)} ${runtimeOf(results)} ${dateOf(results)}`;
  element('a', { href, download: `${name.replace(/[^\w.-]+/g, '-')}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function factsOf({ results, isRecorded }: Run): HTMLElement[] {
  const { machine, backend, method, complete, skipped } = results;
  const facts = [
    contentsOf(results),
    ...(isRecorded ? [dateOf(results)] : []),
    machine.system,
    ...(machine.cores === null ? [] : [`${machine.cores} cores`]),
    backend,
    `${method.rounds} rounds`,
    ...noiseOfRun(results),
    ...(complete ? [] : ['stopped early']),
  ];
  const summary = element('summary', {}, `Peers skipped: ${skipped.length}`);
  const reasons = skipped.map(({ id, reason }) => note(`${id}: ${reason}`));
  const details = element('details', { className: 'note' }, summary, ...reasons);
  return [note(facts.join(' · ')), ...(skipped.length > 0 ? [details] : [])];
}

/**
 * A double click acts only once. Otherwise its second click would hit the next run's button, which
 * moves into this one's place.
 */
function button(text: string, act: () => void): HTMLElement {
  const onclick = ({ detail }: MouseEvent): unknown => detail < 2 && act();
  return element('button', { type: 'button', className: 'small', onclick }, text);
}

const group = (ariaLabel: string, ...parts: HTMLElement[]): HTMLElement =>
  element('div', { className: 'row', role: 'group', ariaLabel }, ...parts);

const problem = (text: string): HTMLElement => element('p', { className: 'problem' }, text);

const removeButton = (card: HTMLElement, onRemove: () => void): HTMLElement =>
  button('Remove', () => {
    card.remove();
    onRemove();
    byId('load').focus();
  });

/** `whyUnstored` is the reason that the run will not survive a reload, if it will not. */
export function listRun(run: Run, onRemove: () => void, whyUnstored?: string): void {
  const name = runName(run);
  const saveButton = (): HTMLElement => button('Save JSON', () => save(run.results));
  const card = element('li', { className: 'card' }, headingOf(run), ...factsOf(run));
  const warning = group(name);
  if (whyUnstored !== undefined) {
    const text = `will be lost when you leave this page, because ${whyUnstored}. Save it to keep it.`;
    warning.append(problem(`${name} ${text}`), saveButton());
    byId('unstored').append(warning);
    card.append(problem(`This run ${text}`));
  }
  const remove = removeButton(card, () => {
    warning.remove();
    onRemove();
  });
  card.append(group(name, saveButton(), ...(run.isRecorded ? [] : [remove])));
  byId('runs').append(card);
}

/** It is not removed unasked, since a newer release of the page may be able to read it. */
export function listUnreadable(reason: string, onRemove: () => void): HTMLElement {
  const text = `A run in this browser's storage cannot be read: ${reason}.`;
  const card = element('li', { className: 'card' }, problem(text));
  card.append(group('An unreadable run', removeButton(card, onRemove)));
  return byId('runs').appendChild(card);
}
