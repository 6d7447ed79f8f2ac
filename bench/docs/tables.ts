// The docs' tables, from recorded results.
import { KINDS } from '../suite/kinds.js';
import { againstFastest, peersOf, pointAt, type Ratio, sizesOf } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { ratioText, runtimeOf, sizeText, speedText, spreadText, titleOf } from '../suite/words.js';
import { tableText } from '../table.js';

const bestLines = (run: Results): Line[] =>
  run.lines.filter(({ backend, output }) => backend === run.backend && output === 'new');

const peerText = (ours: Line, { peer: { algorithm, library } }: Ratio): string =>
  algorithm === ours.algorithm || library.endsWith(algorithm)
    ? library
    : `${algorithm} in ${library}`;

const marked = (ratio: Ratio): string =>
  ({ win: '$', tie: '$, within the noise', loss: '**$, a loss**' })[ratio.verdict].replace(
    '$',
    ratioText(ratio),
  );

/** A row for each algorithm, on the best back end. */
export function speedTable(run: Results): string {
  const sizes = sizesOf(run.lines).filter((size) => [64, 2 ** 10, 2 ** 20].includes(size));
  const rows = bestLines(run).map((line) => [
    `\`${line.algorithm}\``,
    KINDS[line.kind].label,
    ...sizes.flatMap((size) => {
      const [point, ratio] = [pointAt(line, size), againstFastest(line, peersOf(run, line), size)];
      return [
        point ? `${speedText(point)} ${spreadText(point.nanoseconds, point)}` : '',
        ratio ? `${marked(ratio)}, ${peerText(line, ratio)}` : '',
      ];
    }),
  ]);
  const head = ['Function', 'Kind', ...sizes.flatMap((size) => [sizeText(size), 'Ratio, peer'])];
  const { rounds, milliseconds } = run.method;
  const about = `${titleOf(run)}, on \`${run.backend}\`, in ${rounds} rounds of ${milliseconds} ms:`;
  return `${about}\n\n${tableText([head, ...rows])}`;
}

const HEADLINES = ['mac', 'hmacSha256', 'poly1305', 'highwayhash64', 'sha256'];

export function headlineTable(runs: readonly Results[]): string {
  const sizes = [64, 2 ** 20];
  const rows = runs.flatMap((run) =>
    HEADLINES.flatMap((name) => bestLines(run).filter(({ algorithm }) => algorithm === name)).map(
      (line) => [
        ...[`\`${line.algorithm}\``, KINDS[line.kind].label, runtimeOf(run)],
        ...sizes.map((size) => {
          const ratio = againstFastest(line, peersOf(run, line), size);
          return ratio ? `${marked(ratio)}, ${peerText(line, ratio)}` : '';
        }),
      ],
    ),
  );
  const table = tableText([['Function', 'Kind', 'In', ...sizes.map(sizeText)], ...rows]);
  return `Our speed as a multiple of the fastest peer's, on ${runs[0].machine.cpu}:\n\n${table}`;
}
