// The docs' tables, from recorded results.
import { CLAIMS_HEAD, type Row } from '../native/claims.js';
import { KINDS } from '../suite/kinds.js';
import { mainLines, pointAt, type Ratio, standingOf } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { tableText } from '../suite/table.js';
import { peerName, runtimeOf, sizeText, speedText } from '../suite/words.js';
import { casesOf, JOBS, type Job, MAIN_JOBS } from './jobs.js';

export interface PaperResults {
  readonly cpu: string;
  readonly compiler: string;
  readonly method: { readonly rounds: number; readonly seconds: number };
  readonly papers: { readonly citation: string; readonly claims: readonly Row[] }[];
  readonly aegis: readonly Row[];
}

/** Two digits, rounded down so that no loss reads as 1.0. A loss is bold. */
function numberText(ratio: number): string {
  const places = ratio < 1 ? 2 : ratio < 10 ? 1 : 0;
  const text = (Math.floor(ratio * 10 ** places) / 10 ** places).toFixed(places);
  return ratio < 1 ? `**${text}**` : text;
}

function rangeText(ratios: readonly Ratio[]): string {
  const all = ratios.map(({ median }) => median);
  return `${[...new Set([Math.min(...all), Math.max(...all)].map(numberText))].join('–')}×`;
}

function jobCell(job: Job, run: Results): string {
  const cases = casesOf(job, run);
  if (cases.length === 0) return '';
  const usual = cases.flatMap((each) => each.usual ?? []);
  const fastest = rangeText(cases.map((each) => each.fastest));
  if (usual.length === 0) return `(${fastest})`;
  return rangeText(usual) === fastest ? fastest : `${rangeText(usual)} (${fastest})`;
}

export const jobTable = (runs: readonly Results[], jobs = JOBS): string =>
  tableText([
    ['Job', ...runs.map(({ runtime }) => runtime.name)],
    ...jobs.map((job) => [job.title, ...runs.map((run) => jobCell(job, run))]),
  ]);

export const headlineTable = (runs: readonly Results[]): string =>
  `${jobTable(runs, MAIN_JOBS)}\n\nMeasured on ${runs[0].machine.cpu}.`;

/** The worst case of each job, if we have under half the speed there. */
export function lossTable(runs: readonly Results[]): string {
  const worst = JOBS.flatMap((job) =>
    runs
      .flatMap((run) => casesOf(job, run))
      .filter(({ fastest }) => fastest.median < 0.5)
      .sort((a, b) => a.fastest.median - b.fastest.median)
      .slice(0, 1),
  );
  const rows = worst.map(({ run, line, bytes, fastest }) => [
    line.task === undefined ? `${line.algorithm} of bytes` : line.call,
    `${sizeText(bytes)}, ${run.runtime.name}`,
    `${rangeText([fastest])} ${peerName(fastest.peer)}`,
  ]);
  return tableText([['Call', 'Where', 'Ratio'], ...rows]);
}

export function machineText(runs: readonly Results[]): string {
  const [{ date, machine, method }] = runs;
  const runtimes = runs.map((run) => `${runtimeOf(run)} (\`${run.backend}\`)`);
  return (
    `Recorded on ${date.slice(0, 10)}, on ${machine.cpu} with ${machine.cores} cores (${machine.system}), ` +
    `in ${method.rounds} rounds of at least ${method.milliseconds} ms.\n` +
    `The runtimes and their back ends were ${new Intl.ListFormat('en-GB').format(runtimes)}.`
  );
}

function speedCell(run: Results, algorithm: string, size: number): string {
  const isIt = (line: Line) => !line.task && line.algorithm === algorithm && line.output === 'new';
  const line = mainLines(run).find(isIt);
  const point = line && pointAt(line, size);
  if (!point) return '';
  const { fastest } = standingOf(run, line, size);
  return `${speedText(point)}${fastest ? ` (${rangeText([fastest])})` : ''}`;
}

/** A row for each algorithm on the default back end, under a row that names its kind. */
export function speedTable(node: Results, browser: Results): string {
  const columns = [
    [node, 64],
    [node, 2 ** 20],
    [browser, 2 ** 20],
  ] as const;
  const rows = Object.entries(KINDS).flatMap(([kind, { label }]) => [
    [`_${label}_`, '', '', ''],
    ...mainLines(node)
      .filter((line) => !line.task && line.kind === kind && line.output === 'new')
      .map(({ algorithm }) => [
        `\`${algorithm}\``,
        ...columns.map(([run, size]) => speedCell(run, algorithm, size)),
      ]),
  ]);
  const head = columns.map(([run, size]) => `${run.runtime.name}, ${sizeText(size)}`);
  return tableText([['Function', ...head], ...rows]);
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
