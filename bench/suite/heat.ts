// Times one heat (see kinds.ts). At each size it checks every digest, and then times each line once
// per round.

import { type Field, fieldOf, fieldOfTask, memoised, type Runner } from './field.js';
import type { Bytes, Call, Trial } from './peer.js';
import type { Catalogue, Job } from './plan.js';
import { median } from './quartiles.js';
import type { Line, Results } from './results.js';
import { pointOf } from './rounds.js';
import type { Task } from './tasks/task.js';
import { type Turn, turnsOf } from './turns.js';
import { sizeText } from './words.js';

/** What a heat reports to the run. Each report of lines holds all their points so far. */
export type Report =
  | { readonly type: 'progress'; readonly share: number; readonly doing: string }
  | { readonly type: 'lines'; readonly lines: Line[]; readonly skipped: Results['skipped'] }
  | { readonly type: 'failed'; readonly message: string }
  | { readonly type: 'done' };

/** The heat waits for it. If it throws, the heat fails. */
type Reporter = (each: Report) => void | Promise<void>;

/** The clock's resolution in milliseconds. Browsers make it coarse on purpose. */
function clockStep(): number {
  const steps = Array.from({ length: 5 }, () => {
    const start = performance.now();
    let now = start;
    for (let i = 0; i < 1e7 && now === start; i++) now = performance.now();
    if (now === start)
      throw new Error('performance.now() stands still here, so nothing can be timed');
    return now - start;
  });
  return median(steps);
}

function randomMessage(size: number): Bytes {
  const message = new Uint8Array(new ArrayBuffer(size));
  for (let at = 0; at < size; at += 65536) crypto.getRandomValues(message.subarray(at, at + 65536));
  return message;
}

async function checkDigest(call: Call, message: Bytes, digest: string): Promise<Trial | undefined> {
  const start = performance.now();
  const result = call(message);
  const actual = new Uint8Array(await result);
  const first = performance.now() - start;
  if (actual.join() !== digest) return undefined;
  const isAwaited = result instanceof Promise;
  return { call: call as Trial['call'], inputs: [message], isAwaited, first };
}

/** A line is timed on a message only if it returns the right result for that message. */
async function checkedTurns(runners: readonly Runner[], size: number, time: number) {
  const message = randomMessage(size);
  const digestBy = memoised((expected: Runner['expected']) => expected(message).join());
  const turns: Turn[] = [];
  for (const { line, call, expected } of runners) {
    const trial = await ('check' in call
      ? call.check(message)
      : checkDigest(call, message, digestBy(expected)));
    if (!trial) throw new Error(`${line.id} gives a wrong digest at ${sizeText(size)}`);
    const turn = turnsOf(trial);
    // This turn warms up the call and calibrates its samples. A long first call has already done
    // both.
    if (trial.first < time || size < 2 ** 20) await turn(time);
    turns.push(turn);
  }
  return turns;
}

async function timeHeat(
  job: Job,
  { runners, skipped }: Field,
  report: Reporter,
  { warmUp, range: [least, most] = [1, Infinity] }: Partial<Task> = {},
) {
  if (runners.length === 0) return report({ type: 'lines', lines: [], skipped });
  const time = Math.max(job.milliseconds, 25 * clockStep());
  // Long messages first: the engine then optimises the Wasm while short ones warm the JavaScript.
  await checkedTurns(runners, Math.min(2 ** 16, most), 2 * time);
  const short = await checkedTurns(runners, Math.max(64, least), 2 * time);
  // An engine compiles in the background, so a heat of few lines must wait for it.
  const warm = performance.now() + (job.algorithms.length > 0 ? 200 * job.milliseconds : 0);
  while (performance.now() < warm) for (const turn of short) await turn(time);

  for (const [index, size] of job.sizes.entries()) {
    const turns = await checkedTurns(runners, size, time);
    if (warmUp) for (const turn of turns) await turn(warmUp(job.milliseconds, index === 0));
    const times = runners.map((): number[] => []);
    const order = [...runners.keys()];
    for (let round = 0; round < job.rounds; round++) {
      const share = (index + round / job.rounds) / job.sizes.length;
      await report({ type: 'progress', share, doing: sizeText(size) });
      for (const i of order) times[i].push(await turns[i](time));
      order.reverse();
    }
    for (const [i, { line }] of runners.entries()) line.points.push(pointOf(size, times[i]));
    await report({ type: 'lines', lines: runners.map(({ line }) => line), skipped });
  }
}

export async function runHeat(
  job: Job,
  { peers, calls, others }: Catalogue,
  report: Reporter,
): Promise<void> {
  try {
    await report({ type: 'progress', share: 0, doing: 'warming up' });
    const task = [...calls, ...others].find(({ name }) => name === job.name);
    await timeHeat(job, await (task ? fieldOfTask(task) : fieldOf(job, peers)), report, task);
    await report({ type: 'done' });
  } catch (error) {
    await report({ type: 'failed', message: (error as Error).message });
  }
}
