// Times one heat. At each size it checks every digest, and then gives each line a turn in each round.
import { benchOf, meanOf } from '../measure.js';
import { median, quartiles } from '../quartiles.js';
import { fieldOf, type Runner } from './field.js';
import type { Bytes, Peer } from './peer.js';
import type { Job } from './plan.js';
import type { Line, Point, Results } from './results.js';
import { sizeText } from './words.js';

/** What a heat tells the run. Each report of lines holds all their points so far. */
export type Report =
  | { readonly type: 'progress'; readonly share: number; readonly doing: string }
  | { readonly type: 'lines'; readonly lines: Line[]; readonly skipped: Results['skipped'] }
  | { readonly type: 'failed'; readonly message: string }
  | { readonly type: 'done' };

/** A browser makes its clock coarse. In milliseconds. */
function clockStep(): number {
  const steps = Array.from({ length: 5 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  return median(steps);
}

function randomMessage(size: number): Bytes {
  const message = new Uint8Array(new ArrayBuffer(size));
  for (let at = 0; at < size; at += 65536) crypto.getRandomValues(message.subarray(at, at + 65536));
  return message;
}

/** Gives the mean time of a call, so that a line pays for the garbage that it makes. */
type Turn = (milliseconds: number) => Promise<number>;

/** `first` is a rough time for one call, in milliseconds. */
function turnsOf({ call }: Runner, message: Bytes, isAwaited: boolean, first: number): Turn {
  let each = Math.max(first, 0.01);
  return async (time) => {
    // A sample is a loop of calls, which dwarfs the cost of reading the clock.
    const calls = Math.ceil(time / 8 / each);
    const sample = isAwaited
      ? async () => {
          for (let i = 0; i < calls; i++) await call(message);
        }
      : () => {
          for (let i = 0; i < calls; i++) call(message);
        };
    const bench = benchOf(sample, time, isAwaited);
    each = meanOf(isAwaited ? await bench.run() : bench.runSync()) / calls;
    return each * 1e6;
  };
}

/** No line is timed on a message unless it gives the right digest for it. */
async function checkedTurns(runners: readonly Runner[], size: number, time: number) {
  const message = randomMessage(size);
  const digests = new Map<Runner['expected'], string>();
  const turns: Turn[] = [];
  for (const runner of runners) {
    const { line, call, expected } = runner;
    if (!digests.has(expected)) digests.set(expected, expected(message).join());
    const start = performance.now();
    const result = call(message);
    const digest = new Uint8Array(await result);
    const first = performance.now() - start;
    if (digest.join() !== digests.get(expected)) {
      throw new Error(`${line.id} gives a wrong digest at ${sizeText(size)}`);
    }
    const turn = turnsOf(runner, message, result instanceof Promise, first);
    // This one warms the call up and sizes its samples. A long call has done both.
    if (first < time || size < 2 ** 20) await turn(time);
    turns.push(turn);
  }
  return turns;
}

function pointOf(bytes: number, times: readonly number[]): Point {
  const short = (time: number): number => Number(time.toPrecision(4));
  const [low, nanoseconds, high] = quartiles(times).map(short);
  return { bytes, nanoseconds, low, high, rounds: times.map(short) };
}

async function timeHeat(job: Job, peers: readonly Peer[], report: (each: Report) => void) {
  report({ type: 'progress', share: 0, doing: 'warming up' });
  const { runners, skipped } = await fieldOf(job, peers);
  const time = Math.max(job.milliseconds, 25 * clockStep());
  // Long messages first: the engine then optimises the Wasm while short ones warm the JavaScript.
  await checkedTurns(runners, 2 ** 16, 2 * time);
  await checkedTurns(runners, 64, 2 * time);

  for (const [index, size] of job.sizes.entries()) {
    const turns = await checkedTurns(runners, size, time);
    const times = runners.map((): number[] => []);
    const order = [...runners.keys()];
    for (let round = 0; round < job.rounds; round++) {
      const share = (index + round / job.rounds) / job.sizes.length;
      report({ type: 'progress', share, doing: sizeText(size) });
      for (const i of order) times[i].push(await turns[i](time));
      order.reverse();
    }
    for (const [i, { line }] of runners.entries()) line.points.push(pointOf(size, times[i]));
    report({ type: 'lines', lines: runners.map(({ line }) => line), skipped });
  }
}

export function runHeat(
  job: Job,
  peers: readonly Peer[],
  report: (each: Report) => void,
): Promise<void> {
  return timeHeat(job, peers, report).then(
    () => report({ type: 'done' }),
    (error: Error) => report({ type: 'failed', message: error.message }),
  );
}
