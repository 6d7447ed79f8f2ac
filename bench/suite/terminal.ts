// Results as text: for each heat, the speeds and then the ratios.
import { tableText } from '../table.js';
import { HEATS, KINDS } from './kinds.js';
import { againstFastest, isOurs, peersOf, pointAt, type Ratio, sizesOf } from './ratios.js';
import type { Line, Results } from './results.js';
import { nameOf, ratioText, sizeText, speedText, spreadText, titleOf } from './words.js';

const KEY = `A speed is the median over the rounds, ± half the distance between the quartiles.
A ratio is the fastest peer's time divided by ours, and [n] is that peer. Under 1, we lose.
"into" writes into a given array, and is compared only with peers that do.`;

const label = (line: Line): string => `${nameOf(line)}${line.output === 'given' ? ', into' : ''}`;

function heatText(run: Results, name: string, lines: readonly Line[]): string[] {
  const sizes = sizesOf(lines);
  const peers = lines.filter((line) => !isOurs(line));
  const mark = (peer: Line): string => `[${peers.indexOf(peer) + 1}]`;

  const speeds = lines.map((line) => [
    isOurs(line) ? label(line) : `${mark(line)} ${label(line)}`,
    KINDS[line.kind].label,
    ...sizes.map((size) => {
      const point = pointAt(line, size);
      return point ? `${speedText(point)} ${spreadText(point.nanoseconds, point)}` : '';
    }),
  ]);
  const cell = (ratio: Ratio): string =>
    `${ratioText(ratio)} ${spreadText(ratio.median, ratio)} ${mark(ratio.peer)} ` +
    (ratio.verdict === 'loss' ? 'LOSS' : ratio.verdict);
  const ratios = lines
    .filter((line) => line.peers.length > 0)
    .map((line) => [
      label(line),
      ...sizes.map((size) => {
        const ratio = againstFastest(line, peersOf(run, line), size);
        return ratio ? cell(ratio) : '';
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

export function terminalText(run: Results): string {
  const { date, backend, method, complete, skipped } = run;
  const heats = HEATS.flatMap(({ name, kinds }) => {
    const lines = run.lines.filter(({ kind }) => kinds.includes(kind));
    return lines.length > 0 ? heatText(run, name, lines) : [];
  });
  const text = [
    `# ${titleOf(run)}\n${date.slice(0, 10)}, best back end ${backend}, ` +
      `${method.rounds} rounds of ${method.milliseconds} ms${complete ? '' : ', stopped early'}`,
    KEY,
    ...heats,
    ...skipped.map(({ id, reason }) => `Skipped ${id}: ${reason}`),
  ].join('\n\n');
  // Text from a file must not steer the terminal.
  return text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
}
