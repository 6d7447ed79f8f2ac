// The group of tasks `calls`: its inputs, and its checks of each result. No speed is asserted.
import { expect, test } from 'vitest';
import { ACCENT, ASCII, BYTES, EMOJI, LINK } from '../../bench/suite/calls/inputs.ts';
import { giving, oneOf, ourOffer, taskOf } from '../../bench/suite/calls/ways.ts';
import { runHeat } from '../../bench/suite/heat.ts';
import { projectPackages } from '../../bench/suite/hosts/project.ts';
import { runtimeIn } from '../../bench/suite/hosts/runtimes.ts';
import { planOf } from '../../bench/suite/options.ts';
import { usePackages } from '../../bench/suite/packages.ts';
import { nodeCatalogue } from '../../bench/suite/tasks/node.ts';

usePackages(projectPackages((name) => import(name)));

const random = (length) => crypto.getRandomValues(new Uint8Array(length));

test.each([1, 9, 16, 17, 100, 3000])('text for a size of %i has that many bytes', (size) => {
  for (const input of [ASCII, ACCENT, EMOJI]) {
    const text = input.from(random(size));
    expect([Buffer.byteLength(text), text.isWellFormed()]).toEqual([size, true]);
    if (size >= 16) expect(JSON.parse(text)).toHaveProperty('a');
  }
});

test('each kind of text has the characters that it is named for', () => {
  const beyondAscii = (input) => input.from(random(1000)).replace(/[ -~]/g, '');
  expect([ASCII, ACCENT].map(beyondAscii)).toEqual(['', 'ë']);
  expect(beyondAscii(EMOJI)).toContain('😀');
  expect(Buffer.byteLength(beyondAscii(EMOJI))).toBeGreaterThan(800);
});

test.each([50, 81, 1000])('a link of %i bytes is in its normal form', (size) => {
  const link = LINK.from(random(size));
  expect([link.length, new URL(link).href]).toEqual([size, link]);
});

async function reportsOf(task, size) {
  const reports = [];
  const job = { name: task.name, algorithms: [], sizes: [size], rounds: 1, milliseconds: 0.01 };
  await runHeat(job, { peers: [], calls: [task], others: [] }, (report) => reports.push(report));
  return reports;
}

test('in Node, each call and each of its peers gives the right result', async () => {
  const { calls } = nodeCatalogue([]);
  expect(new Set(calls.map(({ name }) => name)).size).toBe(calls.length);
  for (const task of calls) {
    const [{ lines, skipped }, last] = (await reportsOf(task, task.sizes[0])).slice(-2);
    expect({ last, skipped }).toEqual({ last: { type: 'done' }, skipped: [] });
    expect(lines.length, task.name).toBeGreaterThan(1);
    expect(new Set(lines.map(({ id }) => id)).size, task.name).toBe(lines.length);
  }
});

const madeUp = (input, way) =>
  taskOf({ name: 'made-up', sizes: [], input, ours: ourOffer('mac', '', () => way), peers: [] });
const same = (value) => value;
const lossy = { forth: (text) => text.replace('ë', 'e'), back: same };

test.each([
  ['a wrong string', ACCENT, giving(lossy.forth, same)],
  ['bytes that are cut short', BYTES, giving((bytes) => bytes.subarray(0, -1), same)],
  ['a token that loses its value', ACCENT, oneOf('forth', lossy)],
  ['a value that was not signed', ACCENT, oneOf('back', lossy)],
])('%s ends the run', async (_, input, way) => {
  expect((await reportsOf(madeUp(input, way), 100)).at(-1)).toMatchObject({
    type: 'failed',
    message: expect.stringMatching(/made-up.* gives a wrong digest/),
  });
});

test('a short call takes eight texts in turn, and each has been checked', async () => {
  const seen = [];
  const logging = (text) => seen.push(text) && text;
  const { check } = await madeUp(ASCII, giving(logging, same)).ours.start(random(32));
  const { inputs } = await check(random(100));
  expect(inputs).toEqual(seen);
  expect(new Set(inputs).size).toBe(8);
});

test('a task leaves out the sizes that it cannot take', () => {
  const { tasks } = planOf(
    { tasks: ['sign-url-sign', 'hkdf'], sizes: [16, 100, 2 ** 20] },
    nodeCatalogue([]),
  );
  expect(tasks).toEqual([
    { name: 'sign-url-sign', sizes: [100] },
    { name: 'hkdf', sizes: [16, 100, 2 ** 20] },
  ]);
});

test.each([
  ['node', 'node'],
  ['node26', 'node 26.10.0'],
  ['node 26.10.0', 'node 26.10.0'],
  ['Bun', 'bun'],
  ['bun@1.2', 'bun 1.2.23'],
])('--runtime %s is %s', (runtime, name) => {
  expect(runtimeIn(runtime, ['node', 'node 26.10.0', 'bun 1.2.23', 'bun'])).toBe(name);
});
