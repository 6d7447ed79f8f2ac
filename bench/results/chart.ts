// The README's chart: `mac` in Node, compared with the best of the peers' MACs.
import { LegendComponent, TitleComponent } from 'echarts/components';
import { init, use } from 'echarts/core';
import { looksOf, throughputFigure } from '../dashboard/figures.js';
import { leadingLines, viewsOf } from '../dashboard/view.js';
import type { Results } from '../suite/results.js';
import { titleOf } from '../suite/words.js';

use([LegendComponent, TitleComponent]);

const INK = { text: '#1b2027', faint: '#566070', rule: '#d9dee5' };

export function chartSvg(run: Results): string {
  const [view] = viewsOf({ results: run, origin: 'recorded' }, 'mac');
  const wasm = view.otherBackends.filter(({ backend }) => backend === 'wasm-simd128');
  const [ours, ...peers] = leadingLines(view);
  const lines = [ours, ...wasm, ...peers];
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 900, height: 380 });
  chart.setOption({
    ...throughputFigure(lines, lines, looksOf(lines), INK),
    // The chart must also be readable on a dark page.
    backgroundColor: '#ffffff',
    title: {
      text: 'Throughput of MACs, by message size',
      subtext: `${titleOf(run)}. Higher is faster, and both axes are logarithmic.`,
      ...{ left: 12, top: 10, textStyle: { color: INK.text }, subtextStyle: { color: INK.faint } },
    },
    grid: { left: 76, right: 320, top: 76, bottom: 36 },
    legend: { orient: 'vertical', left: 600, top: 76, itemGap: 16, textStyle: { color: INK.text } },
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return `${svg}\n`;
}
