// Connects the parts of the page.
import chromium from '../results/chromium.json' with { type: 'json' };
import node from '../results/node.json' with { type: 'json' };
import type { Results } from '../suite/results.js';
import { drawAnswer } from './answer.js';
import { drawCharts } from './charts.js';
import { settle, turnTo } from './choice.js';
import { byId } from './dom.js';
import { setUpLive } from './live.js';
import { drawRatios } from './ratio-table.js';
import { setUpRuns } from './runs.js';
import { setUpTryIt } from './try-it.js';
import { type View, viewsOf } from './view.js';

const everyRun = byId<HTMLInputElement>('every-run');

function draw(): void {
  const choice = settle(runs.all, draw);
  const { topic, view, size } = choice;
  const isShown = ({ run, ours }: View): boolean =>
    ours.output === view?.ours.output && (everyRun.checked || run === view.run);
  const views = runs.all.flatMap((run) => viewsOf(run, topic.id)).filter(isShown);
  drawAnswer(choice);
  offerToRun(topic.id);
  drawCharts(views, size);
  drawRatios(views);
}

const runs = setUpRuns(
  [node, chromium].map((results) => ({ results: results as Results, origin: 'recorded' })),
  (added) => {
    if (added) turnTo(added);
    draw();
  },
);
const offerToRun = setUpLive(runs, chromium as Results);
everyRun.onchange = matchMedia('(prefers-color-scheme: dark)').onchange = draw;
draw();
setUpTryIt();
