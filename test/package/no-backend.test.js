// Importing never throws, asks or compiles. A call that cannot run says why, and what to do.
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { execute, node, quietRuntimes } from '../support/process.js';
import { jobOn, newProject, printed } from '../support/project.js';
import { provided } from '../support/provided.js';

const ENTRIES = ['', '/backends', '/tokens', '/chunks'];
const NOTHING = ['--jitless', '--no-expose-wasm', '--no-addons'];
const WAY_OUT = "'brwhash/js' needs neither WebAssembly nor an addon";

describe.each(['import', 'require'])('by %s', (load) => {
  /** `before` runs before all the entry points are loaded, and `result` after. */
  function run(before, result, { flags = ['--no-addons'], env, through = [] } = {}) {
    const source = `import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      const errorOf = (call) => Promise.resolve().then(call).then(() => 'none', (error) => error.message);
      ${before};
      const [brwhash, { backends }, tokens, chunks] = [${ENTRIES.map((path) => `await ${load}('brwhash${path}')`)}];
      const { backend, mac } = brwhash, key = new Uint8Array(32).fill(1);
      console.log(JSON.stringify(${result}));`;
    const [program, ...args] = [...through, process.execPath, ...flags, 'probe.js'];
    return printed(execute(program, args, { cwd: newProject({ 'probe.js': source }), env }));
  }

  test('with no back end, each call throws, and none gives a verdict', () => {
    const calls = [
      'backend()',
      "mac(key, '')",
      "mac.verify(key, '', '')",
      "mac.verifyAsync(key, '', '')",
      "brwhash.sha256.async([''])",
      'brwhash.xchacha20poly1305.open(key, new Uint8Array(40))',
      "tokens.keyring([key]).for('').verify('')",
      'chunks.chunks(key)',
    ];
    const errors = `[backends, ${calls.map((call) => `await errorOf(() => ${call})`)}]`;
    const [listed, ...messages] = run('', errors, { flags: NOTHING });
    expect(listed).toEqual([]);
    expect(messages).toEqual(calls.map(() => messages[0]));
    expect(messages[0]).toMatch(
      /^brwhash: no back end can run: the addon did not load .*no WebAssembly/,
    );
    expect(messages[0]).toContain(WAY_OUT);
  });

  test('a call tries again', () => {
    const before = 'const late = WebAssembly; delete globalThis.WebAssembly';
    const result = `[await errorOf(() => mac(key, '')), void (globalThis.WebAssembly = late), await errorOf(() => mac(key, '')), backend().name]`;
    expect(run(before, result)).toEqual([
      expect.stringContaining(WAY_OUT),
      null,
      'none',
      'wasm-simd128',
    ]);
  });

  test('nothing is compiled before a call', () => {
    const before = `let count = 0;
      for (const name of ['Module', 'Instance', 'compile', 'instantiate']) {
        const counted = (way) => (...args) => (count++, way(...args));
        WebAssembly[name] = new Proxy(WebAssembly[name], { apply: counted(Reflect.apply), construct: counted(Reflect.construct) });
      }`;
    expect(run(before, "[count, mac(key, '').length, count]")).toEqual([0, 16, 2]);
  });

  test('a wrong BRWHASH_DISABLE fails the call, and not the import', () => {
    const options = { flags: [], env: { BRWHASH_DISABLE: 'avx9' } };
    expect(run('', "await errorOf(() => mac(key, ''))", options)).toContain('BRWHASH_DISABLE');
  });

  test.each([
    [
      "Chrome's limit before 115",
      "new RangeError('WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.')",
      'this Chrome compiles it only in a worker',
    ],
    ['an unknown cause', "new TypeError('out of luck')", 'TypeError: out of luck'],
  ])('%s is not blamed on a policy', (_, error, cause) => {
    const before = `WebAssembly.Module = function () { throw ${error}; }`;
    expect(run(before, "await errorOf(() => mac(key, ''))")).toBe(
      `mac: WebAssembly could not start (${cause}). ${WAY_OUT}`,
    );
  });

  test('nor is a limit on memory', ({ skip }) => {
    skip(process.platform !== 'linux', 'only Linux enforces this limit');
    const through = ['sh', '-c', 'ulimit -v 4000000 && exec "$@"', 'sh'];
    expect(run('', "await errorOf(() => mac(key, ''))", { through })).toContain(
      '(there is too little memory',
    );
  });
});

test('a forced back end that cannot run still fails the import', () => {
  const args = [...NOTHING, '--input-type=module', '-e', "import 'brwhash';"];
  const { status, stderr } = node(args, { cwd: newProject(), env: { BRWHASH_BACKEND: 'wasm' } });
  expect(stderr).toContain('BRWHASH_BACKEND=wasm names no back end that can run here');
  expect(status).toBe(1);
});

test('the command says so in one line', () => {
  const args = [...NOTHING, 'node_modules/.bin/brwhash', '-a', 'sha256', 'message.bin'];
  expect(node(args, { cwd: newProject() })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^brwhash: no back end can run: .*\n/),
  });
});

test.each(['import', 'require'])(
  "by %s, `brwhash/js` has the root's exports, and runs there with no `eval`",
  (load) => {
    const cwd = newProject({
      'probe.js': `import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      const names = async (path) => Object.keys(await ${load}(path)).sort().join();
      const same = [];
      for (const path of ${JSON.stringify(ENTRIES)}) same.push(await names('brwhash' + path) === await names('brwhash/js' + path));
      const { backend, mac } = await ${load}('brwhash/js');
      const counting = (length) => new Uint8Array(length).map((_, i) => i % 251);
      console.log(JSON.stringify([same, backend().name, mac(counting(32), counting(200_003), 'hex')]));`,
    });
    const flags = [...NOTHING, '--disallow-code-generation-from-strings', 'probe.js'];
    expect(printed(node(flags, { cwd }))).toEqual([ENTRIES.map(() => true), 'js', jobOn().whole]);
  },
);

describe.each(['deno', 'deno 2.8.0'])('%s on a terminal asks nothing', (name) => {
  const NO = 'wasm-simd128';
  test.for([
    ['', false, NO],
    ['--allow-env', false, NO],
    ['--allow-ffi', false, backends[0].name],
    ['--allow-ffi=node_modules/brwhash', false, backends[0].name],
    ['', true, NO],
    ['--allow-ffi', true, NO],
    ['--allow-ffi --allow-read', true, backends[0].name],
  ])('with the flags "%s", linked: %s', ([flags, isLinked, expected], { skip }) => {
    skip(process.platform !== 'linux', "this needs util-linux's `script`");
    const cwd = newProject({
      'probe.js': "import { backend } from 'brwhash'; console.log(backend().name);",
    });
    if (isLinked) {
      renameSync(join(cwd, 'node_modules/brwhash'), join(cwd, 'elsewhere'));
      symlinkSync('../elsewhere', join(cwd, 'node_modules/brwhash'));
    }
    const command = `"$DENO" run --cached-only ${flags} probe.js`;
    const env = { ...quietRuntimes(cwd), DENO: provided(name, skip), NO_COLOR: '1' };
    const { stdout } = execute('timeout', ['30', 'script', '-qec', command, '/dev/null'], {
      cwd,
      env,
    });
    expect(stdout.trim()).toBe(expected);
  });
});
