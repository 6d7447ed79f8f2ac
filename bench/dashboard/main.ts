// Connects the parts of the page.
import type { Results } from '../suite/results.js';
import { type Address, onNavigation, readAddress, writeAddress } from './address.js';
import { drawAnswer } from './answer.js';
import { drawChanges } from './changes-table.js';
import { drawCharts } from './charts.js';
import { type Choice, hasJob, PAGES, settle } from './choice.js';
import { drawControls, setUpControls } from './controls.js';
import { byId } from './dom.js';
import { fallbacksOf } from './fallbacks.js';
import { setUpLive } from './live.js';
import { drawRatios } from './ratio-table.js';
import { setUpRuns } from './runs.js';
import { drawRuntimes } from './runtimes-table.js';
import { fitTables } from './tables.js';
import { setUpTryIt } from './try-it.js';
import { type Run, type View, viewsOf } from './view.js';
import { drawWorst } from './worst-table.js';

/** Set by recorded.js, which the build writes. */
declare const recordedRuns: Record<string, Results>;

/**
 * The visitor's last choice. A job that lacks this size or run shows the nearest one, but the choice
 * is remembered for the next job.
 */
let wanted: Address = {};

function drawResult(choice: Choice): void {
  const { address, topic, view, size } = choice;
  const isShown = ({ run, ours }: View): boolean =>
    ours.output === view.ours.output && (address['every-run'] !== undefined || run === view.run);
  const views = runs.all.flatMap((run) => viewsOf(run, topic.id)).filter(isShown);
  drawAnswer(choice);
  offerToRun(topic.id);
  drawCharts(views, size);
  drawRatios(views, address, (sort) => {
    wanted = { ...wanted, sort };
    writeAddress({ ...address, sort });
    drawFrame(settle(runs.all, wanted));
  });
}

const DRAWERS: Record<string, (choice: Choice) => void> = {
  result: drawResult,
  runtimes: (choice) => drawRuntimes(runs.all, choice),
  worst: ({ view }) => drawWorst(view.run),
  compare: drawChanges,
  try: ({ address }) => tryFunction(address.function),
};

/** What all the views share. */
function drawFrame(choice: Choice): void {
  document.title = `${PAGES.get(choice.address.view)}: brwhash benchmarks`;
  byId('fallbacks').textContent = '';
  drawControls(choice, runs.all, (view) => settle(runs.all, { ...wanted, view }).address);
}

function draw(): Choice {
  const choice = settle(runs.all, wanted);
  drawFrame(choice);
  DRAWERS[choice.address.view](choice);
  fitTables();
  return choice;
}

/** The address is left as it is, so that it works once a missing run has been loaded. */
function followAddress(): void {
  const address = readAddress();
  wanted = address.named;
  byId('fallbacks').textContent = fallbacksOf(address, draw(), runs.all).join('\n');
}

function choose(change: Address): void {
  const run = runs.all.find(({ id }) => id === change.run);
  const job = run && !hasJob(run, wanted.job) ? undefined : wanted.job;
  wanted = { ...wanted, job, ...change };
  const { address } = draw();
  wanted = { ...wanted, job: address.job };
  writeAddress(address);
}

function onRuns(added: readonly Run[]): void {
  const { run, before, after } = readAddress().named;
  const isAwaited = ({ id }: Run): boolean => [run, before, after].includes(id);
  if (added.some(isAwaited)) followAddress();
  else if (added.length === 0) choose({});
  else choose({ run: added.at(-1)?.id, before: undefined, after: undefined });
}

const recorded = Object.entries(recordedRuns).map(([id, results]) => ({
  id,
  results,
  origin: 'recorded',
  isRecorded: true,
}));
const runs = setUpRuns(recorded, onRuns);
const offerToRun = setUpLive(runs, recorded);
const tryFunction = setUpTryIt();
setUpControls(choose);
onNavigation(() => {
  const { view } = wanted;
  followAddress();
  // A link in a table leads to the top of another view.
  if (wanted.view !== view) scrollTo(0, 0);
});
addEventListener('resize', fitTables);
matchMedia('(prefers-color-scheme: dark)').onchange = () => {
  const choice = settle(runs.all, wanted);
  if (choice.address.view === 'result') drawResult(choice);
};
followAddress();
