// Waiting, in ways that end even where a test runner has stopped the timers.
import { nodeModule } from './node.js';

let timers: { scheduler: { yield(): Promise<void> } } | undefined;

/**
 * Ways to let the event loop turn, best first. Each fails where it is missing, or is a stub as in
 * Next.js's edge runtime. Test runners replace `setImmediate` and `setTimeout`, but not the first three.
 */
const WAYS: (() => Promise<unknown>)[] = [
  // Node, Bun and Deno. In Bun, a run of messages would keep timers from firing.
  async () => {
    timers ??= await nodeModule('timers/promises');
    await timers.scheduler.yield();
  },
  // Browsers, which delay nested timers by 4 ms. Next.js warns of the bare name.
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

/** The first of the ways that has not failed. */
let best = 0;

/** No caller depends on another to wake it: in workerd, a request's waits end with that request. */
export async function nextTurn(): Promise<void> {
  for (let way = best; ; way++) {
    try {
      await WAYS[way]();
      best = way;
      return;
    } catch (error) {
      if (way === WAYS.length - 1) throw error;
    }
  }
}

/** Timers count as stopped if one of no delay has not fired after this many turns. */
const TURNS_FOR_A_TIMER = 1000;

/** Waits until the work has settled or the time is up, which it soon is if the timers are stopped. */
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
