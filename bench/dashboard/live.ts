// Runs the suite in this browser.
import { browserHost } from '../suite/hosts/browser.js';
import { EVERYTHING, type Plan } from '../suite/plan.js';
import { isOurs } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { runSuite } from '../suite/run.js';
import { byId } from './dom.js';
import { contentsOf } from './run-names.js';
import type { Runs } from './runs.js';
import { topicId } from './topics.js';
import type { Run } from './view.js';

const BROWSERS = ['Chromium', 'Firefox'];

const [one, all, stop] = ['run-one', 'run-all', 'stop'].map(byId<HTMLButtonElement>);
const progress = byId<HTMLProgressElement>('progress');
const [status, problem] = ['status', 'run-problem'].map(byId);

function planFor({ task, algorithm, points }: Line): Plan {
  const sizes = points.map(({ bytes }) => bytes);
  return task === undefined
    ? { ...EVERYTHING, algorithms: [algorithm], sizes }
    : { ...EVERYTHING, algorithms: [], tasks: [{ name: task, sizes }] };
}

/**
 * The browsers' recorded runs say which jobs can run here, and at which sizes. Returns a function
 * that offers to run one job.
 */
export function setUpLive(runs: Runs, recorded: readonly Run[]): (topic: string) => void {
  const plans = new Map(
    recorded
      .filter(({ results }) => BROWSERS.includes(results.runtime.name))
      .flatMap(({ results }) => results.lines.filter(isOurs))
      .map((line) => [topicId(line), planFor(line)]),
  );
  let isRunning = false;
  let offered: Plan | undefined;

  // The buttons keep their positions and the focus, so a second click or key press does nothing.
  function showState(): void {
    one.ariaDisabled = `${isRunning || offered === undefined}`;
    all.ariaDisabled = `${isRunning}`;
    one.textContent = offered ? 'Run it in this browser' : 'This benchmark needs Node';
    if (document.activeElement === stop) one.focus({ preventScroll: true });
    byId('running').hidden = !isRunning;
  }

  async function run(plan: Plan | undefined): Promise<void> {
    if (isRunning || plan === undefined) return;
    if (location.protocol === 'file:') {
      problem.textContent =
        'A page opened from a folder cannot start a worker. Serve it over HTTP.';
      return;
    }
    const stopper = new AbortController();
    stop.onclick = () => stopper.abort();
    const onProgress = (share: number, doing: string): void => {
      progress.value = share;
      const text = `${doing}. Keep this tab in front.`;
      if (status.textContent !== text) status.textContent = text;
    };
    problem.textContent = '';
    isRunning = true;
    showState();
    onProgress(0, 'Starting');
    try {
      const results = await runSuite(browserHost, plan, { onProgress, signal: stopper.signal });
      const isEmpty = results.lines.length === 0;
      if (!isEmpty) runs.add(results, `your run of ${contentsOf(results)}`);
      status.textContent = results.complete
        ? 'Done.'
        : `Stopped${isEmpty ? ' before any size was done' : '. The sizes that were done are shown'}.`;
    } catch (error) {
      status.textContent = '';
      problem.textContent = `The run failed: ${(error as Error).message}.`;
    }
    isRunning = false;
    showState();
  }

  one.onclick = () => run(offered);
  all.onclick = () => run(EVERYTHING);
  return (topic) => {
    offered = plans.get(topic);
    showState();
  };
}
