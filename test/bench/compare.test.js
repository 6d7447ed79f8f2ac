// Comparing two runs, on made-up figures with seeded noise. Nothing is timed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, changeText, summaryOf } from '../../bench/suite/compare.ts';
import { differencesOf } from '../../bench/suite/differences.ts';
import { jobsOf } from '../../bench/suite/plan.ts';
import { joinRuns, pointOf } from '../../bench/suite/rounds.ts';
import { node, temporaryFolder } from '../support/process.js';
import { SAMPLE } from '../support/results.js';

const sample = JSON.parse(SAMPLE);
const STEADY = [1, 1, 1, 1, 1];
const jitter = fc.sample(fc.double({ min: 1, max: 1.03, noNaN: true }), { seed: 1, numRuns: 997 });
let drawn = 0;

/** `engines` has a factor for each engine, which holds for its three rounds. */
function lineOf(id, time, { engines = STEADY, ...members } = {}) {
  const rounds = engines.flatMap((factor) =>
    [0, 1, 2].map(() => time * factor * jitter[drawn++ % jitter.length]),
  );
  const [algorithm, owner] = id.split('/');
  const isOurs = owner.startsWith('native');
  return {
    ...sample.lines[0],
    ...{ id, algorithm, library: isOurs ? 'brwhash' : owner, backend: isOurs ? owner : null },
    ...{ version: '1.0.0', peers: [], points: [pointOf(64, rounds)], ...members },
  };
}

/** Two peers, `mac` beside them, and `siphash24` with none. `speed` multiplies every time. */
function runOf({ speed = 1, cpu = 'one CPU', mac = 1, sip = 1, ours, a = 1, ofA, ofB } = {}) {
  return {
    ...sample,
    machine: { ...sample.machine, cpu },
    method: { rounds: 15, milliseconds: 2 },
    lines: [
      lineOf('mac/native/new', 100 * speed * mac, { peers: ['x/a/new', 'x/b/new'], ...ours }),
      lineOf('siphash24/native/new', 50 * speed * sip),
      lineOf('x/a/new', 900 * speed * a, ofA),
      lineOf('x/b/new', 400 * speed, ofB),
    ],
  };
}

const verdictsOf = (before, after) =>
  Object.fromEntries(
    changesOf(runOf(before), runOf(after)).map(({ line, verdict }) => [line.algorithm, verdict]),
  );

const WANDERING = { engines: [1, 1.6, 1.1, 2, 1.3] };
const OTHER = { cpu: 'another CPU', speed: 1.7 };

test('twenty runs raise no alarm against each other, and each does with 20% planted', () => {
  const runs = Array.from({ length: 20 }, () => runOf());
  for (const before of runs) {
    const verdicts = runs.flatMap((after) => changesOf(before, after)).map((c) => c.verdict);
    expect(verdicts).toEqual(Array(40).fill('same'));
    const [worst] = changesOf(before, runOf({ mac: 1.2 }));
    expect([worst.line.algorithm, worst.verdict]).toEqual(['mac', 'slower']);
    expect(changeText(worst)).toMatch(/^\+(1[6-9]|2[0-4])%$/);
  }
});

test.each([
  ['a slower machine of one model', {}, { speed: 1.7 }, 'same', 'same'],
  ['another machine', {}, OTHER, 'same', 'same'],
  ['a slowdown on another machine', {}, { ...OTHER, mac: 1.2, sip: 1.2 }, 'slower', 'slower'],
  ['a slowdown on a faster machine', {}, { speed: 0.5, mac: 1.2 }, 'slower', 'same'],
  ['a CPU on which even the peers move apart', {}, { ...OTHER, a: 0.5, mac: 1.2 }, 'same', 'same'],
  ['a gain', {}, { mac: 0.8 }, 'faster', 'same'],
  ['a small loss', {}, { mac: 1.05 }, 'same', 'same'],
  ['a line with no peer', {}, { sip: 1.2 }, 'same', 'slower'],
  ['a slowdown beside one noisy peer', { ofA: WANDERING }, { mac: 1.2 }, 'slower', 'same'],
  [
    'a call that has two speeds',
    { ours: { engines: [1, 1, 1.35, 1, 1] } },
    { ours: { engines: [1.35, 1.35, 1.35, 1.35, 1.35] } },
    'same',
    'same',
  ],
  [
    'a faster release of the steadiest peer',
    { ofB: { engines: [1, 1.06, 1, 1, 1] } },
    { a: 0.5, ofA: { version: '9' } },
    'same',
    'same',
  ],
])('%s', (_, before, after, mac, siphash24) => {
  expect(verdictsOf(before, after)).toEqual({ mac, siphash24 });
});

test('one peer that got faster than the others raises no alarm', () => {
  const [before, after] = [runOf({ ofB: WANDERING }), runOf({ ofB: WANDERING, a: 0.7 })];
  for (const { lines } of [before, after]) lines.push(lineOf('y/c/new', 70));
  expect(changesOf(before, after)[0]).toMatchObject({ peer: { library: 'a' }, verdict: 'same' });
});

test('with no peer at all, times are judged only on the same CPU', () => {
  const alone = (settings) => ({ ...runOf(settings), lines: [runOf(settings).lines[1]] });
  expect(changesOf(alone(), alone({ speed: 1.2 }))).toMatchObject([{ verdict: 'slower' }]);
  const moreCores = { ...alone({ speed: 3 }), machine: { ...alone().machine, cores: 16 } };
  for (const other of [alone(OTHER), moreCores]) {
    expect(summaryOf(changesOf(alone(), other))).toMatch(
      /^Slower: 0.* noise: 0\. Not judged.*: 1\.$/,
    );
  }
});

test.each([
  ['Node', '20.9.0', 'slower'],
  ['Node', '22.0.0', 'same'],
  ['Bun', '20.0.0', 'same'],
])('peers that are faster in %s %s leave us %s', (name, version, verdict) => {
  const after = { ...runOf({ speed: 0.5, mac: 2, a: 0.6 }), runtime: { name, version } };
  const change = changesOf(runOf({ ofA: WANDERING }), after).find(({ peer }) => peer);
  expect(change.verdict).toBe(verdict);
});

test('a task on another back end is a slowdown, unless the CPU differs too', () => {
  const task = (backend) => ({ task: 'job', backend, id: `mac/${backend}/new/job` });
  const [before, after] = [{ ours: task('native-avx2') }, { ours: task('wasm-simd128'), mac: 3 }];
  expect(verdictsOf(before, after).mac).toBe('slower');
  expect(verdictsOf(before, { ...after, ...OTHER }).mac).toBe('same');
});

test('a second run that finds the old speed clears the alarm', () => {
  const [before, unlucky] = [runOf(), runOf({ mac: 1.3 })];
  const both = joinRuns(unlucky, runOf());
  expect([both.method.rounds, both.lines[0].points[0].rounds.length]).toEqual([30, 30]);
  expect(changesOf(before, unlucky)[0].verdict).toBe('slower');
  expect(changesOf(before, both)[0].verdict).toBe('same');
});

test('what else differs is said', () => {
  const after = runOf(OTHER);
  expect(differencesOf(runOf(), runOf())).toEqual([]);
  expect(differencesOf(runOf(), { ...after, lines: after.lines.slice(1) })).toEqual([
    'The machine was one CPU (linux-x64, 2 cores), and is now another CPU (linux-x64, 2 cores).',
    'Only the earlier run timed mac/native/new.',
  ]);
});

test('every three rounds get an engine, and the heats take turns', () => {
  const tasks = [
    { name: 'huge', sizes: [2 ** 28] },
    { name: 'short', sizes: [64] },
  ];
  const jobs = jobsOf({ algorithms: ['mac'], sizes: [64], rounds: 7, tasks });
  expect(jobs.map(({ name, rounds }) => `${name} ${rounds}`)).toEqual([
    ...['MACs 3', 'short 3', 'MACs 4', 'short 4', 'huge 7'],
  ]);
});

test.each([
  [1, 0, 'Slower: 0. Faster: 0. Within the noise: 2.'],
  [1.2, 1, 'Slower: 1. Faster: 0. Within the noise: 1.'],
])('with our time multiplied by %d, the command exits %i', (mac, expected, summary) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'old.json'), JSON.stringify(runOf()));
  writeFileSync(join(folder, 'new.json'), JSON.stringify(runOf({ mac })));
  const args = ['scripts/run.js', 'bench', '--from', 'new.json', '--compare', 'old.json'];
  const { status, stdout } = node(args, { env: { INIT_CWD: folder } });
  expect([status, stdout.trim().split('\n').at(-1)]).toEqual([expected, summary]);
  expect(stdout).toMatch(/^\| mac, brwhash native +\| 64 B \| \d+ ns .*\| [+−]\d+% +\| ±\d+% /m);
  expect(/SLOWER/.test(stdout)).toBe(expected === 1);
});
