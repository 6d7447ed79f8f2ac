// The sortable table: a row for each of our lines against each of its peers.
import { peersOf, type Ratio, ratioAt, sizesOf } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { OUTPUTS, ratioText, runtimeOf, sizeText, spreadText } from '../suite/words.js';
import { badgesOf, byId, element, shortened } from './dom.js';
import { topicOf, topicsIn } from './topics.js';
import { type Run, type View, viewsOf } from './view.js';

interface Row {
  readonly run: Run;
  readonly ours: Line;
  readonly peer: Line;
  readonly ratios: ReadonlyMap<number, Ratio | undefined>;
}

interface Column {
  readonly title: string;
  readonly className?: string;
  readonly key: (row: Row) => string | number | undefined;
  readonly cell: (row: Row) => HTMLElement;
}

const MARKS = { win: '▲', tie: '≈', loss: '▼' };

const twoLines = (below: string, ...above: (Node | string)[]): HTMLElement =>
  element('td', {}, ...above, element('small', {}, below));

const NAMES: readonly Column[] = [
  {
    title: 'Ours',
    key: ({ ours }) => ours.id,
    cell({ ours }) {
      const into = ours.output === 'given' ? `, into ${OUTPUTS.given}` : '';
      const name = ours.task === undefined ? ours.algorithm : topicOf(ours).title;
      return twoLines(`${ours.backend}${into}`, `${name} `, ...badgesOf(ours));
    },
  },
  {
    title: 'Peer',
    key: ({ peer }) => `${peer.library} ${peer.algorithm}`,
    cell: ({ peer }) =>
      twoLines(peer.library, `${peer.task ? peer.call : peer.algorithm} `, ...badgesOf(peer)),
  },
];

const RUN: Column = {
  title: 'Run',
  key: ({ run }) => `${runtimeOf(run.results)} ${run.origin}`,
  cell: ({ run }) => twoLines(shortened(run.origin), runtimeOf(run.results)),
};

const columnAt = (size: number): Column => ({
  title: sizeText(size),
  className: 'number',
  key: ({ ratios }) => ratios.get(size)?.median,
  cell({ ratios }) {
    const ratio = ratios.get(size);
    if (ratio === undefined) return element('td');
    const text = `${MARKS[ratio.verdict]} ${ratioText(ratio)}`;
    const cell = twoLines(spreadText(ratio.median, ratio), text);
    // A narrow page has no columns, so there each ratio shows its own size.
    cell.prepend(element('span', { className: 'size' }, sizeText(size)));
    return Object.assign(cell, { className: `number ${ratio.verdict}` });
  },
});

const table = byId<HTMLTableElement>('ratio-table');
const [everyJob, everyBackend, onlyLosses] = ['every-job', 'every-backend', 'only-losses'].map(
  byId<HTMLInputElement>,
);
let order = { title: '', sign: 1 };

function rowsOf(shown: View): Row[] {
  const { run } = shown;
  const views = everyJob.checked
    ? topicsIn(run.results).flatMap(({ id }) => viewsOf(run, id))
    : [shown];
  return views
    .flatMap(({ ours, otherBackends }) => [ours, ...(everyBackend.checked ? otherBackends : [])])
    .flatMap((ours) =>
      peersOf(run.results, ours).map((peer) => {
        const ratios = ours.points.map(({ bytes }) => [bytes, ratioAt(ours, peer, bytes)] as const);
        return { run, ours, peer, ratios: new Map(ratios) };
      }),
    )
    .filter(
      ({ ratios }) =>
        !onlyLosses.checked || [...ratios.values()].some((r) => r?.verdict === 'loss'),
    );
}

/** Empty cells go last, in either direction. */
function sorted(rows: readonly Row[], { key }: Column): Row[] {
  return [...rows].sort((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return order.sign * (typeof a === 'string' ? a.localeCompare(`${b}`) : a - Number(b));
  });
}

export function drawRatios(views: readonly View[]): void {
  const rows = views.flatMap(rowsOf);
  const sizes = sizesOf(rows.map(({ ours }) => ours));
  const columns = [...NAMES, ...(views.length > 1 ? [RUN] : []), ...sizes.map(columnAt)];
  const body = element('tbody');
  const heads = columns.map(({ title, className = '' }) => {
    const onclick = (): void => {
      order = { title, sign: order.title === title ? -order.sign : 1 };
      fill();
    };
    const button = element('button', { type: 'button', className: 'sorter', onclick }, title);
    return element('th', { scope: 'col', className }, button);
  });

  // The header is not rebuilt, so that its button keeps the focus.
  function fill(): void {
    const by = columns.findIndex(({ title }) => title === order.title);
    for (const [i, head] of heads.entries()) {
      head.ariaSort = i !== by ? null : order.sign > 0 ? 'ascending' : 'descending';
    }
    body.replaceChildren();
    for (const row of by < 0 ? rows : sorted(rows, columns[by])) {
      body.append(element('tr', {}, ...columns.map(({ cell }) => cell(row))));
    }
  }
  fill();
  table.replaceChildren(element('thead', {}, element('tr', {}, ...heads)), body);
  byId('no-ratios').hidden = rows.length > 0;
  for (const tick of [everyJob, everyBackend, onlyLosses]) {
    tick.onchange = () => drawRatios(views);
  }
}
