// Runs the suite in this browser.
import { browserHost } from '../suite/hosts/browser.js';
import { EVERYTHING } from '../suite/plan.js';
import { runSuite } from '../suite/run.js';
import { byId } from './dom.js';
import { type Runs, showProblem } from './runs.js';

const [one, all, stop] = ['run-one', 'run-all', 'stop'].map(byId<HTMLButtonElement>);
const progress = byId<HTMLProgressElement>('progress');
const status = byId('status');

function showRunning(isRunning: boolean): void {
  one.hidden = all.hidden = isRunning;
  stop.hidden = progress.hidden = !isRunning;
}

/** The result offers a function for the first button. */
export function setUpLive(runs: Runs): (algorithm: string) => void {
  let count = 0;

  async function run(button: HTMLElement, algorithms: readonly string[]): Promise<void> {
    if (location.protocol === 'file:') {
      return showProblem('A page opened from a folder cannot start a worker. Serve it over HTTP.');
    }
    const stopper = new AbortController();
    stop.onclick = () => stopper.abort();
    const onProgress = (share: number, doing: string): void => {
      progress.value = share;
      const text = `${doing}. Keep this tab in front.`;
      if (status.textContent !== text) status.textContent = text;
    };
    showProblem('');
    showRunning(true);
    stop.focus();
    onProgress(0, 'Starting');
    try {
      const plan = { ...EVERYTHING, algorithms };
      const results = await runSuite(browserHost, plan, { onProgress, signal: stopper.signal });
      const isEmpty = results.lines.length === 0;
      if (!isEmpty) runs.add({ results, origin: `Your run ${++count}` });
      status.textContent = results.complete
        ? 'Done.'
        : `Stopped${isEmpty ? ' before any size was done' : '. The sizes that were done are shown'}.`;
    } catch (error) {
      status.textContent = '';
      showProblem(`The run failed: ${(error as Error).message}.`);
    }
    const hadFocus = document.activeElement === stop;
    showRunning(false);
    if (hadFocus) button.focus({ preventScroll: true });
  }

  all.onclick = () => run(all, EVERYTHING.algorithms);
  return (algorithm) => {
    one.textContent = `Run ${algorithm} in this browser`;
    one.disabled = !EVERYTHING.algorithms.includes(algorithm);
    one.onclick = () => run(one, [algorithm]);
  };
}
