// One job at one size, with a row for each run.
import { pointAt, type Ratio, standingOf } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { peerName, runtimeOf, sizeText, throughputText, timeText } from '../suite/words.js';
import type { Choice } from './choice.js';
import { byId, element } from './dom.js';
import { sourceOf } from './run-names.js';
import { figureCell, fillTable, ratioCell, resultLink, twoLines } from './tables.js';
import { type Run, skippedPeers, viewsOf } from './view.js';

const [TIME, USUAL, FASTEST] = ['Our time', 'Against the usual peer', 'Against the fastest'];

function against(heading: string, ratio: Ratio | undefined): HTMLElement {
  if (ratio === undefined) return figureCell(heading, 'none');
  const cell = ratioCell(heading, ratio);
  cell.append(element('small', { className: 'peer' }, peerName(ratio.peer)));
  return cell;
}

function untimedRow(run: Run, ours: Line | undefined): HTMLElement[] {
  const text = ours
    ? `Timed only at ${ours.points.map(({ bytes }) => sizeText(bytes)).join(', ')}.`
    : 'Not timed in this run.';
  return [
    twoLines(sourceOf(run), runtimeOf(run.results)),
    element('td', { colSpan: 3, className: 'note' }, text),
  ];
}

export function drawRuntimes(runs: readonly Run[], { topic, view, size }: Choice): void {
  const entries = runs.map((run) => {
    const own = viewsOf(run, topic.id).find(({ ours }) => ours.output === view.ours.output);
    return { run, own, time: own && pointAt(own.ours, size)?.nanoseconds };
  });
  const best = Math.min(...entries.map(({ time }) => time ?? Infinity));
  const rows = entries.map(({ run, own, time }) => {
    if (own === undefined || time === undefined) return untimedRow(run, own?.ours);
    const link = resultLink(runtimeOf(run.results), run, own.ours, size);
    const name = twoLines(`${sourceOf(run)}, ${own.ours.backend}`, link);
    const bar = element('span', { className: 'bar' });
    bar.style.width = `${(100 * best) / time}%`;
    name.append(bar, ...skippedPeers(own).map((text) => element('small', {}, text)));
    const { usual, fastest } = standingOf(run.results, own.ours, size);
    return [
      name,
      figureCell(TIME, timeText(time), throughputText(size / time)),
      against(USUAL, usual),
      against(FASTEST, fastest),
    ];
  });
  const cpus = new Set(entries.flatMap(({ run, time }) => (time ? [run.results.machine.cpu] : [])));
  byId('runtimes-summary').replaceChildren(
    element('code', {}, topic.name),
    ` at ${sizeText(size)}, on ${[...cpus].join(' and on ')}.`,
    cpus.size > 1 ? ' The CPUs may differ, so compare the ratios and not the times.' : '',
  );
  fillTable(
    'runtimes-table',
    { Runtime: 'text', [TIME]: 'number', [USUAL]: 'number', [FASTEST]: 'number' },
    rows,
  );
}
