// Runs each heat on the calling thread. A page so needs no file for a worker, which bundlers,
// import maps and content security policies each treat differently.
import { runHeat } from '../heat.js';
import type { Catalogue } from '../plan.js';
import type { Host } from '../run.js';
import { browserHost } from './browser.js';

/** Lets the page draw and take input. A timer would be held back in a hidden tab. */
const pause = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

export const threadHost = (catalogue: Catalogue): Host => ({
  ...browserHost,
  start(job, report) {
    let isStopped = false;
    void runHeat(job, catalogue, async (each) => {
      await pause();
      if (!isStopped) report(each);
      if (isStopped && (each.type === 'progress' || each.type === 'lines'))
        throw new Error('stopped');
    });
    return () => {
      isStopped = true;
    };
  },
});
