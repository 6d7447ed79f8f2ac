// Results as text: for each heat, the speeds and then the ratios. Then the tasks.

import { type Change, changeText, noiseText, summaryOf } from './compare.js';
import { differencesOf } from './differences.js';
import { HEATS, meaningOf } from './kinds.js';
import {
  againstFastest,
  isOurs,
  oneShots,
  peersOf,
  pointAt,
  type Ratio,
  sizesOf,
  taskPoints,
  worstFirst,
} from './ratios.js';
import type { Line, Point, Results } from './results.js';
import { tableText } from './table.js';
import {
  nameOf,
  peerName,
  ratioText,
  sizeText,
  speedText,
  spreadText,
  timeText,
  titleOf,
} from './words.js';

const KEY = `A speed is the median over the rounds, ± half the distance between the quartiles.
A ratio is the fastest peer's time divided by ours, and [n] is that peer. Under 1, we lose.
"into" writes into a given array, and is compared only with peers that do.`;

/** How many of the worst ratios end the output. */
const WORST = 40;

const label = (line: Line): string => `${nameOf(line)}${line.output === 'given' ? ', into' : ''}`;

const speedCell = (point: Point | undefined): string =>
  point ? `${speedText(point)} ${spreadText(point.nanoseconds, point)}` : '';

const ratioCell = (ratio: Ratio, ...mark: string[]): string =>
  [ratioText(ratio), spreadText(ratio.median, ratio), ...mark, ratio.verdict]
    .join(' ')
    .replace('loss', 'LOSS');

function heatText(run: Results, name: string, lines: readonly Line[]): string[] {
  const sizes = sizesOf(lines);
  const peers = lines.filter((line) => !isOurs(line));
  const mark = (peer: Line): string => `[${peers.indexOf(peer) + 1}]`;

  const speeds = lines.map((line) => [
    isOurs(line) ? label(line) : `${mark(line)} ${label(line)}`,
    meaningOf(line).label,
    ...sizes.map((size) => speedCell(pointAt(line, size))),
  ]);
  const ratios = lines
    .filter((line) => line.peers.length > 0)
    .map((line) => [
      label(line),
      ...sizes.map((size) => {
        const ratio = againstFastest(line, peersOf(run, line), size);
        return ratio ? ratioCell(ratio, mark(ratio.peer)) : '';
      }),
    ]);
  const columns = sizes.map(sizeText);
  return [
    `## ${name}`,
    tableText([['Speed', 'Kind', ...columns], ...speeds]),
    ...(ratios.length > 0
      ? [tableText([['Against the fastest peer', ...columns], ...ratios])]
      : []),
  ];
}

function tasksText(title: string, points: ReturnType<typeof taskPoints>): string[] {
  const rows = points.map(({ line, point, ratio }) => [
    ...[line.task ?? line.algorithm, line.call, sizeText(point.bytes), speedCell(point)],
    ...(ratio
      ? [peerName(ratio.peer), speedCell(pointAt(ratio.peer, point.bytes)), ratioCell(ratio)]
      : ['', '', '']),
  ]);
  const head = ['Task', 'Ours', 'Size', 'Speed', 'Against', 'Its speed', 'Ratio'];
  return rows.length > 0 ? [`## ${title}`, tableText([head, ...rows])] : [];
}

function skippedText({ skipped }: Results): string[] {
  const lines = [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const ids = skipped.filter((each) => each.reason === reason).map(({ id }) => id);
    return `Skipped ${ids.length === 1 ? ids[0] : `${ids.length} lines`}: ${reason}`;
  });
  return lines.length > 0 ? [lines.join('\n')] : [];
}

/** Text from a file must not send control characters to the terminal. */
const printable = (paragraphs: readonly string[]): string =>
  paragraphs.join('\n\n').replace(/[^\P{Cc}\n]/gu, '\ufffd');

export function terminalText(run: Results): string {
  const { date, backend, method, complete } = run;
  const heats = HEATS.flatMap(({ name, kinds }) => {
    const lines = oneShots(run).filter(({ kind }) => kinds.includes(kind));
    return lines.length > 0 ? heatText(run, name, lines) : [];
  });
  return printable([
    `# ${titleOf(run)}\n${date.slice(0, 10)}, best back end ${backend}, ` +
      `${method.rounds} rounds of ${method.milliseconds} ms${complete ? '' : ', stopped early'}`,
    KEY,
    ...heats,
    ...tasksText('Tasks', taskPoints(run)),
    ...skippedText(run),
    ...tasksText('The worst ratios to the fastest peer', worstFirst(run).slice(0, WORST)),
  ]);
}

const COMPARISON_KEY = `The change is in the time of our call, as a ratio to the peer that is named, so that the
machine's speed does not count. With no peer, it is set against the change in all the peers.`;

/** The worst come last, and then the verdict, where a log is read. */
export function comparisonText(before: Results, after: Results, changes: Change[]): string {
  const rows = changes.map((change) => [
    ...[label(change.line), sizeText(change.bytes)],
    ...[change.before, change.after].map(({ nanoseconds }) => timeText(nanoseconds)),
    ...[change.peer ? peerName(change.peer) : '', changeText(change), noiseText(change)],
    { slower: 'SLOWER', faster: 'faster', same: '' }[change.verdict],
  ]);
  const head = ['Line', 'Size', 'Before', 'After', 'Peer', 'Change', 'Noise', 'Verdict'];
  return printable([
    `# ${titleOf(after)}\nCompared with the run of ${before.date}`,
    COMPARISON_KEY,
    tableText([head, ...rows.reverse()]),
    ...skippedText(after),
    [...differencesOf(before, after), summaryOf(changes)].join('\n'),
  ]);
}
