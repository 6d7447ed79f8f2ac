// Draws the two charts for each run that is shown.
import { type ECharts, type EChartsCoreOption, getInstanceByDom, init } from 'echarts/core';
import { isOurs, linesAbout, pointAt, sizesOf } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { nameOf, OUTPUTS, SHORT, sizeText, spreadText, throughputText } from '../suite/words.js';
import { byId, element, kindBadge, note } from './dom.js';
import {
  callFigure,
  callHeight,
  type Ink,
  type Look,
  labelOf,
  looksOf,
  throughputFigure,
} from './figures.js';
import { headingOf, type Run } from './runs.js';

const sizeSelect = byId<HTMLSelectElement>('short-size');
const resizer = new ResizeObserver((entries) => {
  for (const { target } of entries) getInstanceByDom(target as HTMLElement)?.resize();
});
const drawn: ECharts[] = [];

function inkOfPage(): Ink {
  const style = getComputedStyle(document.documentElement);
  const [text, faint, rule] = ['--text', '--faint', '--rule'].map((name) =>
    style.getPropertyValue(name),
  );
  return { text, faint, rule };
}

function draw(card: HTMLElement, height: number, ariaLabel: string, option: EChartsCoreOption) {
  const holder = card.appendChild(element('div', { role: 'img', ariaLabel }));
  holder.style.height = `${height}px`;
  const chart = init(holder, null, { renderer: 'svg' });
  chart.setOption(option);
  resizer.observe(holder);
  drawn.push(chart);
  return chart;
}

function swatch(line: Line, look: Look): HTMLElement {
  const mark = element('span', { className: isOurs(line) ? 'swatch' : 'swatch dashed' });
  mark.style.color = look(line).colour;
  return mark;
}

/** It returns an element, since ECharts would take a string for HTML. */
function tooltip(lines: readonly Line[], look: Look) {
  const formatter = ([{ value }]: [{ value: [number, number] }]): HTMLElement => {
    const rows = lines.flatMap((line) => {
      const point = pointAt(line, value[0]);
      if (point === undefined) return [];
      const rate = throughputText(point.bytes / point.nanoseconds);
      const text = `${rate} ${spreadText(point.nanoseconds, point)}, ${labelOf(line)}`;
      return { point, row: element('div', { className: 'tick' }, swatch(line, look), text) };
    });
    rows.sort((a, b) => a.point.nanoseconds - b.point.nanoseconds);
    return element('div', {}, element('b', {}, sizeText(value[0])), ...rows.map(({ row }) => row));
  };
  const extraCssText =
    'background: var(--card); color: var(--text); font-size: 12px; white-space: normal; z-index: 1';
  return { trigger: 'axis', confine: true, formatter, extraCssText };
}

function drawThroughput(card: HTMLElement, lines: Line[], all: Line[], look: Look): void {
  const optionFor = (some: Line[]) => ({
    ...throughputFigure(some, all, look, inkOfPage()),
    tooltip: tooltip(some, look),
  });
  const about = 'Throughput against message size. The table of ratios compares the same lines.';
  const chart = draw(card, 340, about, optionFor(lines));
  const onchange = (): void =>
    chart.setOption(optionFor(lines.filter((_, i) => ticks[i].checked)), { notMerge: true });
  const ticks = lines.map(() => element('input', { type: 'checkbox', checked: true, onchange }));
  const entries = lines.map((line, i) => {
    const name = element('span', {}, `${nameOf(line)} `, kindBadge(line.kind));
    const title = [line.call, line.version].filter(Boolean).join('\n');
    const label = element(
      'label',
      { className: 'tick', title },
      ticks[i],
      swatch(line, look),
      name,
    );
    return element('li', {}, label);
  });
  card.append(element('ul', { className: 'legend' }, ...entries));
}

function drawCalls(card: HTMLElement, lines: Line[], all: Line[], look: Look): void {
  const size = Number(sizeSelect.value);
  const { length } = lines.filter((line) => pointAt(line, size));
  if (length === 0) {
    card.append(
      note(size ? `It was not timed at ${sizeText(size)}.` : 'No short message was timed.'),
    );
    return;
  }
  const about = `The time of a call at ${sizeText(size)}, fastest first`;
  draw(card, callHeight(length), about, callFigure(lines, all, size, look, inkOfPage()));
}

function offerSizes(lines: readonly Line[]): void {
  const wanted = Number(sizeSelect.value || 64);
  const sizes = sizesOf(lines).filter((size) => size <= SHORT);
  sizeSelect.replaceChildren(
    ...sizes.map((size) => new Option(sizeText(size), `${size}`, false, size === wanted)),
  );
}

export function drawCharts(runs: readonly Run[], algorithm: string, output: Line['output']): void {
  const { scrollY } = window;
  resizer.disconnect();
  for (const chart of drawn.splice(0)) chart.dispose();
  const shown = runs.map(({ results }) => linesAbout(results, algorithm, output));
  const all = shown.flat();
  const look = looksOf(all);
  offerSizes(all);

  for (const [id, fill] of [
    ['throughput-charts', drawThroughput],
    ['short-charts', drawCalls],
  ] as const) {
    const cards = runs.map((run) => element('figure', { className: 'card' }, headingOf(run)));
    byId(id).replaceChildren(...(runs.length > 0 ? cards : [note('No results are shown.')]));
    for (const [i, card] of cards.entries()) {
      if (shown[i].length > 0) fill(card, shown[i], all, look);
      else card.append(note(`This run did not time ${algorithm} into ${OUTPUTS[output]}.`));
    }
  }
  // The page was shorter for a moment.
  scrollTo(scrollX, scrollY);
}
