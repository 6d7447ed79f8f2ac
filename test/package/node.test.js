// The main job in Node: as a program, in threads and under Jest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { node } from '../support/process.js';
import { fileJobOn, newProject, printed, SETTLED, tool } from '../support/project.js';

const native = backends.find(({ name }) => name.startsWith('native')).name;

test.each([
  ['ESM', 'main.js'],
  ['CommonJS', 'main.cjs'],
])('%s runs native, with no program on the PATH', (_, program) => {
  const result = node([program], { cwd: newProject(), env: { PATH: '' } });
  expect(printed(result)).toEqual(fileJobOn(native));
});

test.each([native, 'wasm-simd128'])('threads on %s outlive one terminated in mid-call', (name) => {
  const { status, stdout, stderr } = node(['threads.js'], {
    cwd: newProject(),
    env: { BRWHASH_BACKEND: name },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const results = stdout.trim().split('\n');
  expect(results.map((line) => JSON.parse(line))).toEqual(Array(4).fill(fileJobOn(name)));
});

test.each([
  ['CommonJS', 'cjs', "const { fileJob } = require('./file-job.cjs');", ''],
  ['ESM', 'js', "import { fileJob } from './file-job.js';", '--experimental-vm-modules'],
])('Jest runs it as %s, in its node and jsdom environments', (_, extension, prologue, flags) => {
  // An import under the condition `browser` gets the build for browsers.
  const backendIn = (name) => (name === 'jsdom' && extension === 'js' ? 'wasm-simd128' : native);
  const files = ['node', 'jsdom'].map((name) => [
    `${name}.test.${extension}`,
    `/** @jest-environment ${name} */
    ${prologue}
    test('${name}', async () => expect(await fileJob()).toEqual(${JSON.stringify(fileJobOn(backendIn(name)))}));`,
  ]);
  expect(passedInJest(files, { NODE_OPTIONS: flags })).toBe(2);
});

test.each([
  ['', ''],
  [' and no getBuiltinModule', 'delete process.getBuiltinModule;'],
])("`async` settles under Jest's fake timers%s", (_, setUp) => {
  const files = ['node', 'jsdom'].flatMap((name) =>
    ['{}', '{ legacyFakeTimers: true }'].map((kind, i) => [
      `${name}${i}.test.cjs`,
      `/** @jest-environment ${name} */
      ${setUp} jest.useFakeTimers(${kind});
      const { settling } = require('./settling.cjs');
      test('it', async () => expect(await settling()).toEqual(${JSON.stringify(SETTLED)}), 120000);`,
    ]),
  );
  expect(passedInJest(files)).toBe(4);
});

test.each(['jsdom'])("`openSigned` reads the File of Jest's %s, given web streams", (name) => {
  const program = `/** @jest-environment ${name} */
    Object.assign(globalThis, require('node:stream/web'));
    const { chunks, openSigned } = require('brwhash/chunks');
    test('it', async () => {
      const key = new Uint8Array(32).fill(1), stream = chunks(key);
      const file = await openSigned(key, new File([stream.header, 'abc', stream.tag(0, 'abc', true)], 'f'));
      expect([...(await file.read(1).getReader().read()).value]).toEqual([98, 99]);
    });`;
  expect(passedInJest([['file.test.cjs', program]])).toBe(1);
});

function passedInJest(files, env) {
  const folder = newProject(Object.fromEntries(files));
  const args = [
    '--runInBand',
    '--no-watchman',
    '--cacheDirectory=.cache',
    '--json',
    '--outputFile=report.json',
  ];
  const { status, stderr } = tool('jest', args, folder, env);
  expect(status, stderr).toBe(0);
  return JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')).numPassedTests;
}
