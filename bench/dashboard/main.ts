// Joins the parts of the page.
import { algorithms, type Kind } from 'brwhash';
import chromium from '../results/chromium.json' with { type: 'json' };
import node from '../results/node.json' with { type: 'json' };
import { isOurs } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';
import { drawCharts } from './charts.js';
import { byId, explainKind, offerFunctions } from './dom.js';
import { setUpLive } from './live.js';
import { drawRatios } from './ratio-table.js';
import { setUpRuns } from './runs.js';
import { setUpTryIt } from './try-it.js';

const [algorithm, output] = ['algorithm', 'output'].map(byId<HTMLSelectElement>);

function draw(): void {
  const shown = runs.shown();
  // A file may come from a release with more functions. For ours, the registry has the last word.
  const timed = shown.flatMap(({ results }) => results.lines.filter(isOurs));
  const kinds = new Map<string, Kind>(Object.values(algorithms).map((a) => [a.name, a.kind]));
  for (const line of timed) if (!kinds.has(line.algorithm)) kinds.set(line.algorithm, line.kind);
  offerFunctions(algorithm, kinds);
  explainKind(byId('kind'), kinds.get(algorithm.value) as Kind);
  offerToRun(algorithm.value);
  drawCharts(shown, algorithm.value, output.value as Line['output']);
  drawRatios(shown, algorithm.value, output.value as Line['output']);
}

const runs = setUpRuns(draw);
const offerToRun = setUpLive(runs);
algorithm.onchange = output.onchange = byId('short-size').onchange = draw;
matchMedia('(prefers-color-scheme: dark)').onchange = draw;
runs.add(...[node, chromium].map((each) => ({ results: each as Results, origin: 'Recorded' })));
setUpTryIt();
