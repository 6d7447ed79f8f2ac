// The docs' tables, from recorded results.
import { isNamed, topicOf } from '../dashboard/topics.js';
import { viewsOf } from '../dashboard/view.js';
import { CLAIMS_HEAD, type Row } from '../native/claims.js';
import { KINDS } from '../suite/kinds.js';
import {
  isBaseline,
  oneShots,
  pointAt,
  type Ratio,
  standingOf,
  taskPoints,
} from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { tableText } from '../suite/table.js';
import { peerName, ratioText, runtimeOf, sizeText, speedText } from '../suite/words.js';

export interface PaperResults {
  readonly cpu: string;
  readonly compiler: string;
  readonly method: { readonly rounds: number; readonly seconds: number };
  readonly papers: { readonly citation: string; readonly claims: readonly Row[] }[];
  readonly aegis: readonly Row[];
}

const SIZES = [64, 2 ** 20];

/** A job, and a size unless the job has only one. */
const HEADLINES: readonly (readonly [topic: string, size?: number])[] = [
  ['mac', 64],
  ['mac', 2 ** 16],
  ['mac', 2 ** 20],
  ['sign-token-verify'],
  ['cipher-encrypt', 2 ** 10],
  ['cipher-encrypt', 2 ** 20],
  ['hmacSha256', 2 ** 20],
];

const bestLines = (run: Results): Line[] =>
  oneShots(run).filter(({ backend, output }) => backend === run.backend && output === 'new');

function marked(ratio: Ratio): string {
  const text = ratioText(ratio);
  return { win: text, tie: `≈${text}`, loss: `**${text}**` }[ratio.verdict];
}

/** The ratio to the fastest peer, and that peer. Its algorithm is named if it is not ours. */
function leadText(run: Results, ours: Line, size: number): string {
  const ratio = standingOf(run, ours, size).fastest;
  if (ratio === undefined) return '';
  const { algorithm, library, needsNonce } = ratio.peer;
  const isPlain = algorithm === ours.algorithm || library.endsWith(algorithm);
  return `${marked(ratio)} ${library}${isPlain ? '' : ` ${algorithm}`}${needsNonce ? '†' : ''}`;
}

function against(ratio: Ratio | undefined): string {
  if (ratio === undefined) return '';
  return `${marked(ratio)} ${peerName(ratio.peer)}${ratio.peer.algorithm === 'gmac' ? '†' : ''}`;
}

export function headlineTable(runs: readonly Results[], { aegis }: PaperResults): string {
  const rows = runs.flatMap((results) => [
    [`_${runtimeOf(results)}_`, '', '', ''],
    ...HEADLINES.map(([topic, bytes]) => {
      const [{ ours }] = viewsOf({ results, origin: 'recorded' }, topic);
      const size = bytes ?? ours.points[0].bytes;
      const { usual, fastest } = standingOf(results, ours, size);
      const best = fastest?.peer === usual?.peer ? 'The same' : against(fastest);
      return [topicOf(ours).title, sizeText(size), against(usual), best];
    }),
  ]);
  const longest = aegis[aegis.length - 1];
  return [
    `Our speed as a multiple of another library's, on ${runs[0].machine.cpu}. A loss is bold, and ≈ marks a ratio too noisy to tell from 1.\n` +
      'To tag, both sides prepare their key once. We encrypt with ChaCha20-Poly1305.',
    tableText([['Job', 'Size', 'Over what people use today', 'Over the fastest peer'], ...rows]),
    '† GMAC needs a nonce for each message, and `mac` needs none. Outside JavaScript there is a faster MAC: on the ' +
      `CPU's AES instructions,\n[AEGIS-128X](docs/performance.md#beside-aegis) is ${longest.at(-1)} as fast as \`mac\` at ${longest[0]}.`,
  ].join('\n\n');
}

export function machineText([node, chromium]: readonly Results[]): string {
  const { date, machine, method } = node;
  return (
    `Every figure was recorded on ${date.slice(0, 10)}, on ${machine.cpu} with ${machine.cores} cores ` +
    `(${machine.system}).\n${runtimeOf(node)} ran the back end \`${node.backend}\`, and ` +
    `${runtimeOf(chromium)} ran \`${chromium.backend}\`.\n` +
    `Each call was timed in ${method.rounds} rounds of at least ${method.milliseconds} ms.`
  );
}

/** A row for each algorithm on the default back end, under a row that names its kind. */
export function speedTable(run: Results): string {
  const rows = Object.entries(KINDS).flatMap(([kind, { label }]) => [
    [`_${label}_`, ...SIZES.flatMap(() => ['', ''])],
    ...bestLines(run)
      .filter((line) => line.kind === kind)
      .map((line) => [
        `\`${line.algorithm}\``,
        ...SIZES.flatMap((size) => {
          const point = pointAt(line, size);
          return [point ? speedText(point) : '', leadText(run, line, size)];
        }),
      ]),
  ]);
  return tableText([['Function', ...SIZES.flatMap((size) => [sizeText(size), 'Ratio'])], ...rows]);
}

/**
 * Compares each task that the dashboard names with what people use today, the fastest peer and any
 * baseline: at its first and last size, and at 1 KiB.
 */
export function taskTable(run: Results): string {
  const shown = taskPoints(run).filter(({ line, point, ratio }) => {
    const isEnd = point === line.points[0] || point === line.points.at(-1);
    if (!isNamed(line) || !(isEnd || point.bytes === 2 ** 10)) return false;
    const { usual, fastest } = standingOf(run, line, point.bytes);
    return !ratio || isBaseline(ratio.peer) || [usual?.peer, fastest?.peer].includes(ratio.peer);
  });
  const rows = shown.map(({ line, point, ratio }) => [
    ...[line.call, sizeText(point.bytes), speedText(point)],
    ratio ? `${marked(ratio)} ${ratio.peer.call}` : '',
  ]);
  return tableText([['Work', 'Size', 'Speed', 'Ratio'], ...rows]);
}

export function papersText({ compiler, method, papers }: PaperResults): string {
  const about =
    `The compiler was ${compiler}. A figure is the median of ${method.rounds} rounds, ` +
    `from the fastest such series in ${method.seconds} s.`;
  const tables = papers.flatMap(({ citation, claims }) => [
    `${citation}:`,
    tableText([CLAIMS_HEAD, ...claims]),
  ]);
  return [about, ...tables].join('\n\n');
}
