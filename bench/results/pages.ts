// Which parts of the docs are generated from the recorded results, and where.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseResults } from '../suite/results.js';
import { tableText } from '../suite/table.js';
import { chartSvg } from './chart.js';
import {
  headlineTable,
  jobTable,
  lossTable,
  machineText,
  type PaperResults,
  papersText,
  speedTable,
} from './tables.js';

export const RECORDED = {
  papers: 'bench/results/papers.json',
  node: 'bench/results/node.json',
  bun: 'bench/results/bun.json',
  deno: 'bench/results/deno.json',
  chromium: 'bench/results/chromium.json',
  firefox: 'bench/results/firefox.json',
};

const read = (path: string): Buffer => readFileSync(join(import.meta.dirname, '../..', path));

/** A page, with new text between each `<!-- NAME -->` and `<!-- /NAME -->`. */
function filled(page: string, parts: Readonly<Record<string, string>>): Record<string, string> {
  let text = read(page).toString();
  for (const [name, part] of Object.entries(parts)) {
    const between = new RegExp(`(?<=<!-- ${name} -->).*(?=<!-- /${name} -->)`, 's');
    if (!between.test(text)) throw new Error(`${page} lacks the marks of ${name}`);
    text = text.replace(between, () => `\n\n${part}\n\n`);
  }
  return { [page]: text };
}

/** The contents of each file, by path, as generated from the recorded results. */
export function generatedPages(): Record<string, string> {
  const { papers: _, ...paths } = RECORDED;
  const runs = Object.values(paths).map((path) => parseResults(read(path)));
  const [node, chromium] = ['node', 'chromium'].map(
    (name) => runs[Object.keys(paths).indexOf(name)],
  );
  const papers: PaperResults = JSON.parse(read(RECORDED.papers).toString());
  if (runs.some(({ machine }) => machine.cpu !== papers.cpu)) {
    throw new Error('The results are from different CPUs: run npm run bench:record with no names');
  }
  return {
    ...filled('README.md', { headlines: headlineTable(runs) }),
    ...filled('docs/performance.md', {
      machine: machineText(runs),
      jobs: jobTable(runs),
      losses: lossTable(runs),
      functions: speedTable(node, chromium),
      aegis: tableText(papers.aegis),
      papers: papersText(papers),
    }),
    'docs/chart.svg': chartSvg(node),
  };
}
