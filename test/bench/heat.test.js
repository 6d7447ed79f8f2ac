// The rules of a heat, with peers made for the purpose.
import { siphash24 } from 'brwhash';
import { expect, test } from 'vitest';
import { runHeat } from '../../bench/suite/heat.ts';
import { jobsOf } from '../../bench/suite/plan.ts';

const [job] = jobsOf({
  algorithms: ['siphash24'],
  backends: ['wasm-scalar'],
  sizes: [20, 30],
  rounds: 4,
  milliseconds: 1,
});

const peer = (library, start, more) => ({
  ...{ library, version: null, algorithm: 'siphash24', call: 'made up', start },
  ...more,
});
const honest = (key) => (message) => siphash24(key, message);

async function reportsOf(...peers) {
  const reports = [];
  await runHeat(job, { peers, calls: [], others: [] }, (report) =>
    reports.push(structuredClone(report)),
  );
  return reports;
}
const lastLines = (reports) => reports.findLast(({ type }) => type === 'lines');

test('a peer that gives another digest at any size ends the run, and is not timed there', async () => {
  let wrongCalls = 0;
  const start = (key) => (message) => {
    if (message.length !== 30) return siphash24(key, message);
    wrongCalls++;
    return siphash24(key, message.subarray(1));
  };
  const reports = await reportsOf(peer('careless', start));
  expect(reports.at(-1)).toEqual({
    type: 'failed',
    message: 'siphash24/careless/new gives a wrong digest at 30 B',
  });
  expect(wrongCalls).toBe(1);
});

test('a peer that cannot start is listed as skipped, and the rest go on', async () => {
  const broken = peer('broken', () => Promise.reject(new Error('no addon\nat some path')));
  const reports = await reportsOf(broken, peer('sound', honest));
  const { lines, skipped } = lastLines(reports);
  expect(skipped).toEqual([{ id: 'siphash24/broken/new', reason: 'no addon' }]);
  expect(lines.map(({ library }) => library)).toEqual(['brwhash', 'sound']);
  expect(reports.at(-1)).toEqual({ type: 'done' });
});

test('a peer meets only our line with the same kind of output', async () => {
  const filling = (key, output) => (message) => siphash24(key, message, output);
  const reports = await reportsOf(peer('a', honest), peer('b', filling, { output: 'given' }));
  expect(lastLines(reports).lines.map(({ id, peers }) => [id, ...peers])).toEqual([
    ['siphash24/wasm-scalar/new', 'siphash24/a/new'],
    ['siphash24/wasm-scalar/given', 'siphash24/b/given'],
    ['siphash24/a/new'],
    ['siphash24/b/given'],
  ]);
});

test('lines take turns, in an order that is reversed each round', async () => {
  let turns = '';
  const logging = (name) =>
    peer(name, (key) => (message) => {
      if (message.length === 30 && !turns.endsWith(name)) turns += name;
      return siphash24(key, message);
    });
  await reportsOf(...['a', 'b', 'c'].map(logging));
  // Where a round ends, the same line goes on.
  expect(turns).toMatch(/abcbabcba$/);
});

test('a promise is awaited before the next call', async () => {
  let [waiting, most] = [0, 0];
  const start = (key) => async (message) => {
    most = Math.max(most, ++waiting);
    await null;
    waiting--;
    return siphash24(key, message);
  };
  expect((await reportsOf(peer('awaited', start))).at(-1)).toEqual({ type: 'done' });
  expect(most).toBe(1);
});
