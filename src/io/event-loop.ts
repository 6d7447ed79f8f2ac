// Waits for the event loop, in ways that still finish when a test runner has faked the timers.
import { nodeModule } from './node.js';

let timers: { scheduler: { yield(): Promise<void> } } | undefined;

/**
 * Ways to yield to the event loop, best first. Each throws where its API is missing, or is a stub as in
 * Next.js's edge runtime. Test runners replace `setImmediate` and `setTimeout`, but not the first three.
 */
const STRATEGIES: (() => Promise<unknown>)[] = [
  // Node, Bun and Deno. In Bun, a run of messages would keep timers from firing.
  async () => {
    timers ??= await nodeModule('timers/promises');
    await timers.scheduler.yield();
  },
  // Browsers, which delay nested timers by 4 ms. Next.js warns if `globalThis.` is left out.
  () =>
    new Promise((resume) => {
      const { port1, port2 } = new globalThis.MessageChannel();
      port1.onmessage = () => resume(port1.close());
      port2.postMessage(0);
    }),
  // Jest's jsdom, on a Node that has no getBuiltinModule.
  () =>
    new Promise((onloadend) =>
      Object.assign(new FileReader(), { onloadend }).readAsText(new Blob()),
    ),
  () => new Promise((resume) => setTimeout(resume)),
];

/** The index of the first strategy that has not failed. */
let best = 0;

/** Callers never share a promise, because workerd drops a request's promises when the request ends. */
export async function nextTurn(): Promise<void> {
  for (let index = best; ; index++) {
    try {
      await STRATEGIES[index]();
      best = index;
      return;
    } catch (error) {
      if (index === STRATEGIES.length - 1) throw error;
    }
  }
}

/** Timers are taken to be fake if one with no delay has not fired after this many turns. */
const TURNS_FOR_A_TIMER = 1000;

/** Waits until the work has settled or the time is up. If the timers are fake, it gives up early. */
export async function waitAtMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  let canWait = false;
  const ids = [setTimeout(() => (canWait = true))];
  const timeUp = new Promise((resolve) => ids.push(setTimeout(resolve, milliseconds)));
  const ended = Promise.race([work, timeUp]).then(() => (canWait = true));
  for (let turn = 0; turn < TURNS_FOR_A_TIMER && !canWait; turn++) {
    await Promise.race([ended, nextTurn()]);
  }
  if (canWait) await ended;
  for (const id of ids) clearTimeout(id);
}
