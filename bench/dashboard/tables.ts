// The parts that the page's tables share.
import type { Ratio } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { OUTPUTS, ratioText, spreadText } from '../suite/words.js';
import { hashOf } from './address.js';
import { byId, element } from './dom.js';
import { topicId } from './topics.js';
import type { Run } from './view.js';

export const MARKS = { win: '▲', tie: '≈', loss: '▼' };

export const twoLines = (below: string, ...above: (Node | string)[]): HTMLElement =>
  element('td', {}, ...above, element('small', {}, below));

/** A stacked table has no columns, so there each cell shows its own heading. */
const headingIn = (text: string): HTMLElement => element('span', { className: 'heading' }, text);

export function figureCell(heading: string, figure: string, below = '', tone = ''): HTMLElement {
  const cell = twoLines(below, headingIn(heading), figure);
  return Object.assign(cell, { className: `number ${tone}` });
}

export function ratioCell(heading: string, ratio: Ratio | undefined): HTMLElement {
  if (ratio === undefined) return element('td');
  const spread = spreadText(ratio.median, ratio) + (ratio.isNoisy ? ' noisy' : '');
  return figureCell(heading, `${MARKS[ratio.verdict]} ${ratioText(ratio)}`, spread, ratio.verdict);
}

export const textCell = (heading: string, text: string): HTMLElement =>
  element('td', {}, headingIn(heading), text);

/** Our line's back end, and its output unless that is the usual one. */
export const variantOf = ({ backend, output }: Line): string =>
  output === 'given' ? `${backend}, into ${OUTPUTS.given}` : `${backend}`;

export function resultLink(text: string, run: Run, line: Line, size: number): HTMLElement {
  const href = hashOf({ run: run.id, job: topicId(line), size: `${size}`, output: line.output });
  return element('a', { href }, text);
}

const narrow = matchMedia('(max-width: 46rem)');

/** Stacks the cells of each table whose columns do not fit the page. */
export function fitTables(): void {
  for (const table of document.querySelectorAll('table')) {
    const { clientWidth } = table.parentElement as HTMLElement;
    if (!narrow.matches) table.classList.remove('stacked');
    if (narrow.matches || table.offsetWidth > clientWidth + 1) table.classList.add('stacked');
  }
}

/** `columns` says, by heading, what each column holds. */
export function fillTable(
  id: string,
  columns: Readonly<Record<string, 'text' | 'number'>>,
  rows: readonly HTMLElement[][],
): void {
  const heads = Object.entries(columns).map(([title, className]) =>
    element('th', { scope: 'col', className }, title),
  );
  const body = element('tbody');
  for (const cells of rows) body.append(element('tr', {}, ...cells));
  const table = byId(id);
  table.replaceChildren(element('thead', {}, element('tr', {}, ...heads)), body);
  (table.parentElement as HTMLElement).hidden = rows.length === 0;
}
