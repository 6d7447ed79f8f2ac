// Which parts of the docs are generated, and where.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/shell.js';
import { parseResults } from '../suite/results.js';
import { chartSvg } from './chart.js';
import { headlineTable, speedTable } from './tables.js';

export const PERFORMANCE = 'docs/performance.md';
export const RECORDED = {
  node: 'bench/results/node.json',
  chromium: 'bench/results/chromium.json',
};

/** A page, with new text between each `<!-- NAME -->` and `<!-- /NAME -->`. */
export function filled(page: string, parts: Readonly<Record<string, string>>): string {
  return Object.entries(parts).reduce(
    (text, [name, part]) => {
      const between = new RegExp(`(?<=<!-- ${name} -->).*(?=<!-- /${name} -->)`, 's');
      if (!between.test(text)) throw new Error(`${page} lacks the marks of ${name}`);
      return text.replace(between, () => `\n\n${part}\n\n`);
    },
    readFileSync(join(root, page), 'utf8'),
  );
}

/** Contents by path, as the recorded results would have them. */
export function generatedPages(): Record<string, string> {
  const [node, chromium] = Object.values(RECORDED).map((path) =>
    parseResults(readFileSync(join(root, path))),
  );
  return {
    'README.md': filled('README.md', { headlines: headlineTable([node, chromium]) }),
    [PERFORMANCE]: filled(PERFORMANCE, { node: speedTable(node), chromium: speedTable(chromium) }),
    'docs/chart.svg': chartSvg(node),
  };
}
