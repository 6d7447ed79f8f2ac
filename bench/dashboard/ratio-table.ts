// The sortable table: a row for each of our lines against each of its peers.
import { isOurs, peersOf, type Ratio, ratioAt, sizesOf } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { OUTPUTS, ratioText, runtimeOf, sizeText, spreadText } from '../suite/words.js';
import { byId, element, kindBadge } from './dom.js';
import type { Run } from './runs.js';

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
    cell: ({ ours }) =>
      twoLines(
        `${ours.backend}, ${ours.task ? ours.call : `into ${OUTPUTS[ours.output]}`}`,
        `${ours.algorithm} `,
        kindBadge(ours.kind),
      ),
  },
  {
    title: 'Peer',
    key: ({ peer }) => `${peer.library} ${peer.algorithm}`,
    cell: ({ peer }) =>
      twoLines(peer.task ? peer.call : peer.library, `${peer.algorithm} `, kindBadge(peer.kind)),
  },
  {
    title: 'Run',
    key: ({ run }) => `${runtimeOf(run.results)} ${run.origin}`,
    cell: ({ run }) => twoLines(run.origin, runtimeOf(run.results)),
  },
];

const columnAt = (size: number): Column => ({
  title: sizeText(size),
  className: 'number',
  key: ({ ratios }) => ratios.get(size)?.median,
  cell({ ratios }) {
    const ratio = ratios.get(size);
    if (ratio === undefined) return element('td');
    const text = `${MARKS[ratio.verdict]} ${ratioText(ratio)}`;
    const cell = twoLines(spreadText(ratio.median, ratio), text);
    return Object.assign(cell, { className: `number ${ratio.verdict}` });
  },
});

const table = byId<HTMLTableElement>('ratio-table');
const [everyFunction, everyBackend, onlyLosses] = [
  'every-function',
  'every-backend',
  'only-losses',
].map(byId<HTMLInputElement>);
let order = { title: '', sign: 1 };

function rowsOf(run: Run, algorithm: string, output: Line['output']): Row[] {
  const lines = run.results.lines.filter(isOurs);
  return lines
    .filter((ours) => everyBackend.checked || ours.backend === lines[0].backend)
    .filter(
      (ours) =>
        everyFunction.checked ||
        (ours.algorithm === algorithm && ours.output === output && !ours.task),
    )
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

export function drawRatios(runs: readonly Run[], algorithm: string, output: Line['output']): void {
  const rows = runs.flatMap((run) => rowsOf(run, algorithm, output));
  const columns = [...NAMES, ...sizesOf(rows.map(({ ours }) => ours)).map(columnAt)];
  const body = element('tbody');
  const heads = columns.map(({ title, className = '' }) => {
    const onclick = (): void => {
      order = { title, sign: order.title === title ? -order.sign : 1 };
      fill();
    };
    const button = element('button', { type: 'button', className: 'sorter', onclick }, title);
    return element('th', { scope: 'col', className }, button);
  });

  // The head stays, so that its button keeps the focus.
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
  for (const tick of [everyFunction, everyBackend, onlyLosses]) {
    tick.onchange = () => drawRatios(runs, algorithm, output);
  }
}
