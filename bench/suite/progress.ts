// Shows a run's progress on standard error.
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
  return run({ onProgress }).finally(() => {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  });
}
