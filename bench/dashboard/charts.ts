// For each run: a bar for each line at the chosen size, and the lines over all sizes.
import { type ECharts, getInstanceByDom, init } from 'echarts/core';
import { isOurs, pointAt } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { nameOf, sizeText, speedText, spreadText, throughputText } from '../suite/words.js';
import { badgesOf, byId, element, note, tickBox } from './dom.js';
import { type Ink, type Look, labelOf, looksOf, throughputFigure } from './figures.js';
import { headingOf } from './run-names.js';
import { leadingLines, type View } from './view.js';

const resizer = new ResizeObserver((entries) => {
  for (const { target } of entries) getInstanceByDom(target as HTMLElement)?.resize();
});
const drawn: ECharts[] = [];

/**
 * The lines that the visitor ticked, by id, and the sections they opened. Both survive a redraw.
 */
const ticked = new Map<string, boolean>();
let isUnfolded = false;

/** What all the cards share, so that they can be compared. */
interface Scale {
  readonly all: readonly Line[];
  readonly look: Look;
  readonly size: number;
}

function inkOfPage(): Ink {
  const style = getComputedStyle(document.documentElement);
  const [text, faint, rule] = ['--text', '--faint', '--rule'].map((name) =>
    style.getPropertyValue(name),
  );
  return { text, faint, rule };
}

function painted(className: string, line: Line, look: Look): HTMLElement {
  const mark = element('span', { className: `${className} ${isOurs(line) ? 'ours' : 'theirs'}` });
  mark.style.color = look(line).colour;
  return mark;
}

/** Returns an element, since ECharts would treat a string as HTML. */
function tooltip(lines: readonly Line[], look: Look) {
  const formatter = ([{ value }]: [{ value: [number, number] }]): HTMLElement => {
    const rows = lines.flatMap((line) => {
      const point = pointAt(line, value[0]);
      if (point === undefined) return [];
      const rate = throughputText(point.bytes / point.nanoseconds);
      const text = `${rate} ${spreadText(point.nanoseconds, point)}, ${labelOf(line)}`;
      const swatch = painted('swatch', line, look);
      return { point, row: element('div', { className: 'tick' }, swatch, text) };
    });
    rows.sort((a, b) => a.point.nanoseconds - b.point.nanoseconds);
    return element('div', {}, element('b', {}, sizeText(value[0])), ...rows.map(({ row }) => row));
  };
  const extraCssText =
    'background: var(--card); color: var(--text); font-size: 12px; white-space: normal; z-index: 1';
  return { trigger: 'axis', confine: true, formatter, extraCssText };
}

/** Fastest first. `tickOf` returns what is shown before a line's name. */
function bars(lines: readonly Line[], scale: Scale, tickOf: (line: Line) => Node[]): HTMLElement {
  const timeOf = (line: Line): number => pointAt(line, scale.size)?.nanoseconds ?? Infinity;
  const best = Math.min(...scale.all.map(timeOf));
  const rows = [...lines]
    .sort((a, b) => timeOf(a) - timeOf(b))
    .map((line) => {
      const point = pointAt(line, scale.size);
      const speed = point ? `${speedText(point)} ${spreadText(point.nanoseconds, point)}` : '';
      const bar = painted('bar', line, scale.look);
      bar.style.width = `${(100 * best) / timeOf(line)}%`;
      const label = element(
        'label',
        { className: 'tick', title: [line.call, line.version].filter(Boolean).join('\n') },
        ...tickOf(line),
        element('span', { className: 'name' }, `${nameOf(line)} `, ...badgesOf(line)),
        element('span', { className: 'speed' }, speed || 'not timed'),
      );
      return element('li', {}, label, bar);
    });
  return element('ul', { className: 'bars' }, ...rows);
}

function fill(card: HTMLElement, view: View, scale: Scale): void {
  const leading = leadingLines(view);
  const rest = [...view.otherBackends, ...view.peers].filter((line) => !leading.includes(line));
  const isTicked = (line: Line): boolean => ticked.get(line.id) ?? leading.includes(line);
  const hasCurves = view.ours.points.length > 1;
  const tickOf = (line: Line): Node[] => {
    const onChange = (isOn: boolean): void => {
      ticked.set(line.id, isOn);
      drawCurves();
    };
    return hasCurves ? [tickBox(isTicked(line), onChange)] : [];
  };

  const more = element(
    'details',
    { open: isUnfolded, hidden: rest.length === 0 },
    element('summary', {}, `More peers and back ends (${rest.length})`),
    bars(rest, scale, tickOf),
  );
  more.ontoggle = () => {
    isUnfolded = more.open;
  };
  const about = note(`At ${sizeText(scale.size)}. A longer bar is faster.`);
  const halves = element('div', { className: 'cards' });
  halves.append(element('div', {}, about, bars(leading, scale, tickOf), more));
  card.append(halves);
  if (!hasCurves) return;

  const ariaLabel = 'Throughput against size. The table of ratios compares the same lines.';
  const holder = element('div', { className: 'curves', role: 'img', ariaLabel });
  const key = note('The ticked lines at every size. Higher is faster. Both axes are logarithmic.');
  halves.append(element('div', {}, key, holder));
  const chart = init(holder, null, { renderer: 'svg' });
  function drawCurves(): void {
    const lines = [...leading, ...rest].filter(isTicked);
    const figure = throughputFigure(lines, scale.all, scale.look, inkOfPage());
    chart.setOption({ ...figure, tooltip: tooltip(lines, scale.look) }, { notMerge: true });
  }
  drawCurves();
  resizer.observe(holder);
  drawn.push(chart);
}

export function drawCharts(views: readonly View[], size: number): void {
  const { scrollY } = window;
  resizer.disconnect();
  for (const chart of drawn.splice(0)) chart.dispose();
  const all = [
    ...views.flatMap(leadingLines),
    ...views.flatMap(({ otherBackends, peers }) => [...otherBackends, ...peers]),
  ];
  const scale = { all, look: looksOf(all), size };
  const cards = views.map(({ run }) => element('figure', { className: 'card' }, headingOf(run)));
  byId('chart-cards').replaceChildren(...cards);
  for (const [i, card] of cards.entries()) fill(card, views[i], scale);
  // Restore the scroll position, since the page was briefly shorter.
  scrollTo(scrollX, scrollY);
}
