// The links to the views, and the selects and checkboxes. Only choices with results are offered.
import { OUTPUTS, sizeText } from '../suite/words.js';
import { type Address, FLAGS, hashOf } from './address.js';
import { type Choice, PAGES, runFor } from './choice.js';
import { byId, element, setOptions, shortened } from './dom.js';
import { runName } from './run-names.js';
import type { Topic } from './topics.js';
import type { Run } from './view.js';

/** The id of each field's select. */
const SELECTS = {
  run: 'runtime',
  job: 'job',
  size: 'size',
  output: 'output',
  before: 'before',
  after: 'after',
  function: 'try-algorithm',
};

const links = new Map([...PAGES].map(([id, title]) => [id, element('a', {}, title)]));

function jobOptions({ address, topics, view }: Choice, runs: readonly Run[]): HTMLElement[] {
  const optionFor = ({ id, title }: Topic): HTMLOptionElement => {
    const other = runFor(runs, id, view.run)?.results.runtime.name;
    const isHere = address.view === 'runtimes' || other === view.run.results.runtime.name;
    return new Option(shortened(title) + (isHere ? '' : ` (in ${other})`), id);
  };
  return [...new Set(topics.map(({ group }) => group))].map((label) =>
    element('optgroup', { label }, ...topics.filter((t) => t.group === label).map(optionFor)),
  );
}

/** `addressOf` gives the address at which a view shows the present choice. */
export function drawControls(
  choice: Choice,
  runs: readonly Run[],
  addressOf: (view: string) => Address,
): void {
  const { address, outputs, sizes } = choice;
  for (const [id, link] of links) {
    link.href = hashOf(addressOf(id));
    link.ariaCurrent = id === address.view ? 'page' : null;
  }
  for (const part of document.querySelectorAll<HTMLElement>('[data-views]')) {
    part.hidden = !part.dataset.views?.split(' ').includes(address.view);
  }
  if (outputs.length < 2) byId('output-label').hidden = true;

  const runOptions = (): HTMLElement[] => runs.map((run) => new Option(runName(run), run.id));
  const sizeOptions = sizes.map((bytes) => new Option(sizeText(bytes), `${bytes}`));
  const outputOptions = outputs.map(({ ours }) => new Option(OUTPUTS[ours.output], ours.output));
  setOptions(SELECTS.run, runOptions(), choice.view.run.id);
  setOptions(SELECTS.job, jobOptions(choice, runs), choice.topic.id);
  setOptions(SELECTS.size, sizeOptions, `${choice.size}`);
  setOptions(SELECTS.output, outputOptions, choice.view.ours.output);
  setOptions(SELECTS.before, runOptions(), choice.before.id);
  setOptions(SELECTS.after, runOptions(), choice.after.id);
  for (const flag of FLAGS) byId<HTMLInputElement>(flag).checked = address[flag] !== undefined;
}

export function setUpControls(onChange: (change: Address) => void): void {
  byId('views').append(...links.values());
  for (const [field, id] of Object.entries(SELECTS)) {
    const select = byId<HTMLSelectElement>(id);
    select.onchange = () => onChange({ [field]: select.value });
  }
  for (const flag of FLAGS) {
    const box = byId<HTMLInputElement>(flag);
    box.onchange = () => onChange({ [flag]: box.checked ? '1' : undefined });
  }
}
