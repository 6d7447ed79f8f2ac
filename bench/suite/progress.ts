// Shows a run's progress on standard error, and stops it at Ctrl-C.
import type { Watcher } from './run.js';

const { stderr } = process;

/** A terminal gets one line that changes, and a log a line for each step. */
export function withProgress<T>(run: (watcher: Watcher) => Promise<T>): Promise<T> {
  let last = '';
  function onProgress(share: number, doing: string): void {
    const text = `${(100 * share).toFixed(0).padStart(3)}% ${doing}`;
    if (stderr.isTTY) stderr.write(`\r${text}\x1b[K`);
    else if (doing !== last) stderr.write(`${text}\n`);
    last = doing;
  }
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  process.once('SIGINT', stop);
  return run({ onProgress, signal: stopper.signal }).finally(() => {
    process.off('SIGINT', stop);
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  });
}
