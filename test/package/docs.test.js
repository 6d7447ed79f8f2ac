// Runs the examples in the docs.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { blocksIn, PAGES, textOf } from '../support/docs.js';
import { execute, node, root } from '../support/process.js';
import { linkPackages, newProject } from '../support/project.js';

test('each example of a stream gives a context', () => {
  const calls = PAGES.flatMap((page) => blocksIn(page, 'js')).flatMap(
    (code) =>
      code.match(/\b((sign|verify|encrypt|decrypt)Stream|open(Signed|Encrypted)|chunks)\(.*/g) ??
      [],
  );
  expect(calls.length).toBeGreaterThan(8);
  expect(calls.filter((call) => !call.includes('context'))).toEqual([]);
});

const pagesWith = (language) => PAGES.filter((page) => blocksIn(page, language).length > 0);

test.each(pagesWith('js'))('each program in %s prints true', (page) => {
  const cwd = newProject();
  linkPackages(cwd, '@noble', 'cookie', 'jose', 'jsonwebtoken');
  // coming-from.test.js runs those that only export.
  const isProgram = (code) => page !== 'docs/coming-from.md' || code.includes('console.log');
  for (const example of blocksIn(page, 'js').filter(isProgram)) {
    const { stdout, stderr } = node(['--input-type=module', '-e', example], { cwd });
    expect({ stdout, stderr }, example).toEqual({ stdout: 'true\n', stderr: '' });
  }
});

/** Commands that would rebuild the checkout under the other tests, or never end. */
const RUN_ELSEWHERE = [
  'npm test', // Part of this very run
  'npm install && npm pack', // setup.js, and git-install.test.js
  'npm pack', // setup.js
  'npx brwhash-bench --compare results.json', // bench.test.js. Here it would assert a speed.
];

function shell(page, cwd) {
  const commands = blocksIn(page, 'sh')
    .flatMap((block) => block.trim().split('\n'))
    .map((line) => line.replace(/ +#.*/, ''))
    .filter((line) => !RUN_ELSEWHERE.includes(line))
    .map((line) => line.replace(/^npm (?=run|start)/, 'npm --prefix "$CLONE" '))
    .map((line) => line.replace('path/to', '"$PACKED"'));
  const folders = [cwd, root].map((folder) => join(folder, 'node_modules/.bin'));
  const env = {
    PATH: [...folders, process.env.PATH].join(delimiter),
    CLONE: root,
    PACKED: join(inject('tarballs')[0], '..'),
    npm_config_offline: 'true',
    npm_config_local_prefix: undefined,
  };
  const { status, stdout, stderr } = execute('sh', ['-ec', commands.join('\n')], { cwd, env });
  expect(status, stderr).toBe(0);
  return { commands, stdout };
}

const SHELL_EXAMPLES = {
  'README.md'(run) {
    const folder = newProject();
    mkdirSync(join(folder, 'docs'));
    writeFileSync(join(folder, 'docs/a.txt'), 'one');
    expect(run(folder).stdout).toMatch(/^back end .*^docs\/a.txt: OK$/ms);
  },
  'docs/benchmarks.md'(run) {
    const folder = newProject();
    run(folder);
    expect(readFileSync(join(folder, 'results.json'), 'utf8')).toContain('mac/wasm-scalar/new');
  },
  'docs/cli.md'(run) {
    const folder = newProject({ 'a.tar': 'one', 'b.tar': 'two' });
    expect(run(folder).stdout).toBe('a.tar: OK\nb.tar: OK\nsite/index.html: OK\n');
    expect(readFileSync(join(folder, 'copy.tar'), 'utf8')).toBe('one');
    expect(readFileSync(join(folder, 'plain.tar'), 'utf8')).toBe('two');
  },
  'docs/install.md'(run) {
    const folder = newProject();
    rmSync(join(folder, 'node_modules'), { recursive: true });
    run(folder);
    expect(readdirSync(join(folder, 'node_modules'))).toContain('brwhash');
  },
};

test.each(pagesWith('sh'))('the commands in %s work', (page) => {
  SHELL_EXAMPLES[page]((cwd) => shell(page, cwd));
});

test('the digests in docs/numbers.md are right', () => {
  const brwhash = createRequire(join(newProject(), 'main.js'))('brwhash');
  const rows = [...textOf('docs/numbers.md').matchAll(/^\| `(\w+)` +\| `(\w{16})` +\| (\d+)/gm)];
  expect(rows).toHaveLength(3);
  for (const [, name, digest, number] of rows) {
    const key = Uint8Array.from({ length: brwhash[name].keyLength }, (_, i) => i);
    expect(brwhash[name](key, 'hello', 'hex')).toBe(digest);
    expect(Buffer.from(digest, 'hex').readBigUInt64LE()).toBe(BigInt(number));
  }
});
