// `brwhash-bench` and `brwhash/bench`, from the tarball. No speed is asserted.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { parseResults } from '../../bench/suite/results.ts';
import { logged, serve, useBrowser } from '../support/browser.js';
import { forBrowsers } from '../support/bundlers.js';
import { execute, node, quietRuntimes, root } from '../support/process.js';
import { newProject, printed } from '../support/project.js';
import { provided, providedNames } from '../support/provided.js';

const BRIEFLY = ['--rounds', '3', '--time', '1'];
const MAC = ['--algorithm', 'mac', '--backend', 'wasm-simd', '--size', '100', ...BRIEFLY];
const OPTIONS = "algorithms: ['mac'], backends: ['wasm-simd'], sizes: [100], rounds: 3";

const bench = (cwd, args, env) =>
  execute(join(cwd, 'node_modules/.bin/brwhash-bench'), args, { cwd, env });
const read = (cwd, name) => parseResults(readFileSync(join(cwd, name)));
const librariesOf = ({ lines }) => [...new Set(lines.map(({ library }) => library))].sort();

function withPeer(name, files) {
  const cwd = newProject(files);
  cpSync(join(root, 'node_modules', name), join(cwd, 'node_modules', name), { recursive: true });
  return cwd;
}

test('in an empty project, the command times us beside the runtime, and writes both files', () => {
  const cwd = newProject();
  const { status, stdout } = bench(cwd, [...MAC, '--json', 'a.json', '--action', 'b.json']);
  expect(status).toBe(0);
  expect(stdout).toContain('hash-wasm is not installed');
  expect(librariesOf(read(cwd, 'a.json'))).toEqual(['WebCrypto', 'brwhash', 'node:crypto']);
  expect(JSON.parse(readFileSync(join(cwd, 'b.json'), 'utf8'))[0].name).toBe(
    'mac/wasm-simd128/new, 100 B, Node',
  );
});

test('every task runs there, or says which package it needs', { tags: ['long'] }, () => {
  const cwd = newProject();
  expect(bench(cwd, ['all', '--size', '100', ...BRIEFLY, '--json', 'a.json']).status).toBe(0);
  const { lines, skipped } = read(cwd, 'a.json');
  expect(lines.map(({ task }) => task)).toEqual(
    expect.arrayContaining(['jwt-sign', 'command-tree']),
  );
  const unexplained = skipped.filter(
    ({ reason }) => !/is not installed|ENOENT|age-keygen/.test(reason),
  );
  expect(unexplained).toEqual([]);
});

const RUNS = { node: [], bun: ['--no-install'], deno: ['run', '--cached-only', '--allow-all'] };

describe.each(providedNames.filter((name) => name.split(' ')[0] in RUNS))('%s', (name) => {
  const [family] = name.split(' ');
  const check = (results) => {
    expect(results.runtime.name.toLowerCase()).toBe(family);
    expect(librariesOf(results)).toEqual(['WebCrypto', 'brwhash', 'hash-wasm', 'node:crypto']);
    expect(results.lines.find(({ library }) => library === 'hash-wasm').version).toMatch(/^4\./);
  };

  test('--runtime finds it, and the installed peers', ({ skip }) => {
    const cwd = withPeer('hash-wasm');
    const PATH = `${dirname(provided(name, skip))}:${process.env.PATH}`;
    const args = [...MAC, '--runtime', family, '--json', 'a.json'];
    const { status, stderr } = bench(cwd, args, { PATH, ...quietRuntimes(cwd) });
    expect(status, stderr).toBe(0);
    check(read(cwd, 'a.json'));
  });

  test('a program gets the documented JSON', ({ skip }) => {
    const cwd = withPeer('hash-wasm', {
      'a.mjs': `import { run } from 'brwhash/bench'; console.log(JSON.stringify(await run({ ${OPTIONS} })));`,
    });
    const args = [...RUNS[family], 'a.mjs'];
    const results = printed(execute(provided(name, skip), args, { cwd, env: quietRuntimes(cwd) }));
    check(parseResults(Buffer.from(JSON.stringify(results))));
  });
});

test('a peer whose release has other calls is skipped, and one that is wrong ends the run', () => {
  const projectWith = (code) =>
    newProject({
      'node_modules/siphash24/package.json': '{ "version": "0.0.1" }',
      'node_modules/siphash24/index.js': code,
    });
  const args = ['--algorithm', 'siphash24', '--size', '100', '--backend', 'wasm-simd', ...BRIEFLY];
  expect(bench(projectWith('exports.other = 1;'), args)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /Skipped siphash24\/siphash24\/given: this release of siphash24 does not fit/,
    ),
  });
  expect(bench(projectWith('module.exports = (a, b, output) => output;'), args)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('siphash24/siphash24/given gives a wrong digest'),
  });
});

test('--compare times what the file holds, and times a slowdown twice more', () => {
  const cwd = newProject();
  bench(cwd, [...MAC, '--peer', 'node:crypto', '--json', 'a.json']);
  const before = read(cwd, 'a.json');
  // No machine can match these times.
  const times = { nanoseconds: 0.001, low: 0.001, high: 0.001, rounds: [0.001, 0.001, 0.001] };
  Object.assign(before.lines[0].points[0], times);
  writeFileSync(join(cwd, 'a.json'), JSON.stringify(before));
  const { status, stdout } = bench(cwd, [
    '--compare',
    'a.json',
    '--rounds',
    '3',
    '--json',
    'b.json',
  ]);
  expect([status, stdout.trim().split('\n').at(-1)]).toEqual([
    1,
    expect.stringMatching(/^Slower: 1\./),
  ]);
  const shapeOf = ({ lines }) => lines.map(({ id, points }) => [id, points.map((p) => p.bytes)]);
  expect(shapeOf(read(cwd, 'b.json'))).toEqual(shapeOf(before));
  expect(read(cwd, 'b.json').method).toEqual({ rounds: 9, milliseconds: 1 });
});

test('--compare times whatever runs in place of an addon that no longer loads', () => {
  const cwd = newProject();
  const args = ['--algorithm', 'mac', '--backend', 'native', '--size', '100', ...BRIEFLY];
  bench(cwd, [...args, '--json', 'a.json']);
  const { stdout } = bench(cwd, ['--compare', 'a.json', ...BRIEFLY], {
    NODE_OPTIONS: '--no-addons',
  });
  expect(stdout).toMatch(/^\| mac, brwhash wasm-simd128 +\| 100 B .*%/m);
});

test('Ctrl-C prints what has been timed, and leaves the file as it was', async () => {
  const cwd = newProject({ 'a.json': 'kept' });
  const args = [
    '--algorithm',
    'mac',
    '--backend',
    'wasm-simd',
    '--size',
    '1,2',
    '--rounds',
    '999',
    '--json',
    'a.json',
  ];
  const child = spawn(join(cwd, 'node_modules/.bin/brwhash-bench'), args, { cwd, detached: true });
  const [output, ended] = [text(child.stdout), once(child, 'exit')];
  for await (const line of createInterface(child.stderr)) if (line.endsWith(' 2 B')) break;
  process.kill(-child.pid, 'SIGINT');
  expect(await ended).toEqual([130, null]);
  expect(await output).toMatch(/stopped early.*mac, brwhash wasm-simd128/s);
  expect(readFileSync(join(cwd, 'a.json'), 'utf8')).toBe('kept');
});

test.each([
  ['--browser', 2, 'In a browser, use brwhash/bench from a page'],
  ['--peer rust', 2, '--peer "rust" is none of those here: node:crypto'],
  ['--runtime deno', 1, 'deno cannot be started'],
  ['compat-hmac', 1, 'Nothing was timed: @noble/hashes is not installed'],
])('%s exits %i with its cause', (args, status, cause) => {
  const cwd = newProject();
  const command = 'node_modules/brwhash/dist/bench/command.js';
  expect(
    node([command, ...args.split(' '), ...BRIEFLY], { cwd, env: { PATH: cwd } }),
  ).toMatchObject({
    ...{ status, stdout: '' },
    stderr: expect.stringContaining(cause),
  });
});

/** Prints what becomes of wrong options, an abort and a callback that throws. */
const MISTAKES = `
  const outcome = (options) => run(options).then(
    ({ complete, lines }) => [complete, lines[0].points.map(({ bytes }) => bytes)],
    (error) => error.code ? error.code + ' ' + error.message.split(' here')[0] : error.message,
  );
  const stopper = new AbortController();
  const outcomes = [];
  for (const options of [
    { size: [64] },
    { sizes: 64 },
    { sizes: [0.5] },
    { algorithms: [] },
    { algorithms: ['md5'] },
    { signal: AbortSignal.abort(new Error('at once')) },
    { ${OPTIONS}, onProgress() { throw new Error('from the callback'); } },
    {
      ${OPTIONS}, sizes: [100, 200, 300], signal: stopper.signal,
      onProgress: (share, doing) => doing.endsWith('200 B') && stopper.abort(),
    },
  ]) outcomes.push(await outcome(options));`;

const OUTCOMES = [
  expect.stringMatching(/^ERR_BRWHASH_ARGUMENT run: options must be .* got the option size$/),
  expect.stringMatching(/^ERR_BRWHASH_ARGUMENT run: sizes must be an array of numbers, got /),
  'ERR_BRWHASH_ARGUMENT run: sizes must be from 1 B to 256 MiB, got 0.5',
  'ERR_BRWHASH_ARGUMENT run: algorithms must not be empty',
  'ERR_BRWHASH_ARGUMENT run: algorithms "md5" is none of those',
  'at once',
  'from the callback',
  [false, [100]],
];

test('by require, run refuses mistakes and can be stopped', () => {
  const cwd = newProject({
    'a.cjs': `const { run } = require('brwhash/bench');
      (async () => { ${MISTAKES} console.log(JSON.stringify(outcomes)); })();`,
  });
  expect(printed(node(['a.cjs'], { cwd }))).toEqual(OUTCOMES);
});

describe('a page', () => {
  const newPage = useBrowser();

  test.each(Object.keys(forBrowsers))('from %s times the peers that it imports', async (name) => {
    const cwd = withPeer('hash-wasm', {
      'a.js': `import { run } from 'brwhash/bench';
        run({ ${OPTIONS}, modules: { 'hash-wasm': () => import('hash-wasm') } })
          .then((results) => console.log(JSON.stringify(results)));`,
    });
    forBrowsers[name](cwd, 'a.js', { large: true });
    const results = await logged(await newPage(), `${await serve(join(cwd, 'dist'))}/index.html`);
    expect(parseResults(Buffer.from(JSON.stringify(results))).runtime.name).toBe('Chromium');
    expect(librariesOf(results)).toEqual(['WebCrypto', 'brwhash', 'hash-wasm']);
  });

  test('with no bundler refuses mistakes and can be stopped', async () => {
    const cwd = newProject({
      'index.html': `<script type="module">
        import { run } from './node_modules/brwhash/dist/bench/page.js';
        ${MISTAKES} console.log(JSON.stringify(outcomes));</script>`,
    });
    expect(await logged(await newPage(), `${await serve(cwd)}/index.html`)).toEqual(OUTCOMES);
  });
});

test('the other entry points load none of it', () => {
  const entries = ['', '/backends', '/tokens', '/chunks', '/jwt', '/compat', '/js'];
  const cwd = newProject({
    'a.mjs': entries.map((entry) => `import 'brwhash${entry}';`).join('\n'),
    'a.cjs': entries.map((entry) => `require('brwhash${entry}');`).join('\n'),
  });
  rmSync(join(cwd, 'node_modules/brwhash/dist/bench'), { recursive: true });
  for (const file of ['a.mjs', 'a.cjs']) expect(node([file], { cwd }).status).toBe(0);
});

test('the libraries in its bundle have their licences beside it', () => {
  const licences = readFileSync(
    join(newProject(), 'node_modules/brwhash/dist/bench/LICENSES.txt'),
    'utf8',
  );
  const [, ...parts] = licences.split(/^## /m);
  expect(parts.map((part) => part.split('\n')[0])).toContain('valibot');
  for (const part of parts) expect(part).toMatch(/Copyright/);
});
