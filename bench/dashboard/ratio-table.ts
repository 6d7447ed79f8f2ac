// The sortable table: a row for each of our lines against each of its peers.
import { peersOf, type Ratio, ratioAt, sizesOf } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { runtimeOf, sizeText } from '../suite/words.js';
import type { Address } from './address.js';
import { badgesOf, byId, element } from './dom.js';
import { runName, sourceOf } from './run-names.js';
import { ratioCell, twoLines, variantOf } from './tables.js';
import { topicOf, topicsIn } from './topics.js';
import { type Run, type View, viewsOf } from './view.js';

interface Row {
  readonly run: Run;
  readonly ours: Line;
  readonly peer: Line;
  readonly ratios: ReadonlyMap<number, Ratio | undefined>;
}

interface Column {
  /** Its name in an address's `sort`, where a minus sign before it reverses the order. */
  readonly id: string;
  readonly title: string;
  readonly className?: string;
  readonly key: (row: Row) => string | number | undefined;
  readonly cell: (row: Row) => HTMLElement;
}

const NAMES: readonly Column[] = [
  {
    id: 'ours',
    title: 'Ours',
    key: ({ ours }) => ours.id,
    cell({ ours }) {
      const name = ours.task === undefined ? ours.algorithm : topicOf(ours).title;
      return twoLines(variantOf(ours), `${name} `, ...badgesOf(ours));
    },
  },
  {
    id: 'peer',
    title: 'Peer',
    key: ({ peer }) => `${peer.library} ${peer.algorithm}`,
    cell: ({ peer }) =>
      twoLines(peer.library, `${peer.task ? peer.call : peer.algorithm} `, ...badgesOf(peer)),
  },
];

const RUN: Column = {
  id: 'run',
  title: 'Run',
  key: ({ run }) => runName(run),
  cell: ({ run }) => twoLines(sourceOf(run), runtimeOf(run.results)),
};

const columnAt = (size: number): Column => ({
  id: `${size}`,
  title: sizeText(size),
  className: 'number',
  key: ({ ratios }) => ratios.get(size)?.median,
  cell: ({ ratios }) => ratioCell(sizeText(size), ratios.get(size)),
});

const table = byId<HTMLTableElement>('ratio-table');

function rowsOf(shown: View, address: Address): Row[] {
  const { run } = shown;
  const views = address['every-job']
    ? topicsIn(run.results).flatMap(({ id }) => viewsOf(run, id))
    : [shown];
  return views
    .flatMap(({ ours, otherBackends }) => [
      ours,
      ...(address['every-backend'] ? otherBackends : []),
    ])
    .flatMap((ours) =>
      peersOf(run.results, ours).map((peer) => {
        const ratios = ours.points.map(({ bytes }) => [bytes, ratioAt(ours, peer, bytes)] as const);
        return { run, ours, peer, ratios: new Map(ratios) };
      }),
    )
    .filter(
      ({ ratios }) =>
        !address['only-losses'] || [...ratios.values()].some((r) => r?.verdict === 'loss'),
    );
}

/** Empty cells go last, in either direction. */
function sorted(rows: readonly Row[], { key }: Column, sign: number): Row[] {
  return [...rows].sort((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return sign * (typeof a === 'string' ? a.localeCompare(`${b}`) : a - Number(b));
  });
}

export function drawRatios(
  views: readonly View[],
  address: Address,
  onSort: (sort: string) => void,
): void {
  let { sort } = address;
  const rows = views.flatMap((view) => rowsOf(view, address));
  const sizes = sizesOf(rows.map(({ ours }) => ours));
  const columns = [...NAMES, ...(views.length > 1 ? [RUN] : []), ...sizes.map(columnAt)];
  const body = element('tbody');
  const heads = columns.map(({ id, title, className = '' }) => {
    const onclick = (): void => {
      sort = sort === id ? `-${id}` : id;
      fill();
      onSort(sort);
    };
    const button = element('button', { type: 'button', className: 'sorter', onclick }, title);
    return element('th', { scope: 'col', className }, button);
  });

  // The header is not rebuilt, so that its button keeps the focus.
  function fill(): void {
    const by = columns.findIndex(({ id }) => sort === id || sort === `-${id}`);
    const sign = sort?.startsWith('-') ? -1 : 1;
    for (const [i, head] of heads.entries()) {
      head.ariaSort = i !== by ? null : sign > 0 ? 'ascending' : 'descending';
    }
    body.replaceChildren();
    for (const row of by < 0 ? rows : sorted(rows, columns[by], sign)) {
      body.append(element('tr', {}, ...columns.map(({ cell }) => cell(row))));
    }
  }
  fill();
  table.replaceChildren(element('thead', {}, element('tr', {}, ...heads)), body);
  byId('no-ratios').hidden = rows.length > 0;
}
