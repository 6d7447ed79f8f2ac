// No argument of the installed command reaches Node as an option.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { sha256 } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { execute, temporaryFolder } from '../support/process.js';
import { newProject } from '../support/project.js';
import { provided, providedNames } from '../support/provided.js';
import { wine } from './prebuilds/emulation.js';

/** Each of the first three makes some Node load `mark.cjs`. */
const FILES = {
  '--env-file=opts': '',
  '--experimental-config-file=node.config.json': '',
  '--experimental-default-config-file': '',
  'mark.cjs': "require('node:fs').writeFileSync('../marked', '');",
  'node.config.json': '{ "nodeOptions": { "require": ["./mark.cjs"] } }',
  opts: 'NODE_OPTIONS=--require ./mark.cjs',
};

function project() {
  const folder = newProject(
    Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`d/${name}`, text])),
  );
  return { folder, wasMarked: () => existsSync(join(folder, 'marked')) };
}

const lineOf = (name, text = FILES[name]) => `${sha256(text, 'hex')}  ${name}\n`;

const NODES = providedNames.filter((name) => name.startsWith('node ')).sort();

describe.each(['this Node', ...NODES])('on %s', (name) => {
  test.for(['its own first line', 'bash', "Alpine's shell"])('through %s', (shell, { skip }) => {
    const { folder, wasMarked } = project();
    const node = name === 'this Node' ? process.execPath : provided(name, skip);
    const env = { PATH: [dirname(node), process.env.PATH].join(delimiter) };
    const run = (script) => execute('sh', ['-c', script], { cwd: join(folder, 'd'), env });
    const start = { bash: 'bash --posix', "Alpine's shell": `${provided('busybox', skip)} ash` }[
      shell
    ];
    const command = `${start ?? ''} ../node_modules/.bin/brwhash -a sha256`;

    expect(run(`${command} *`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('write ./*'),
    });
    const { status, stdout } = run(`${command} -- *`);
    expect([status, stdout.split(/(?<=\n)/).sort()]).toEqual([
      0,
      Object.keys(FILES)
        .map((each) => lineOf(each))
        .sort(),
    ]);
    expect(wasMarked()).toBe(false);

    run('node ../node_modules/.bin/brwhash --env-file=opts');
    expect(wasMarked(), 'with no launcher').toBe(true);
  });
});

test('any argument arrives as it was given', () => {
  const names = ['+a', '--b c', '--$(touch made) `x` "\'', '--*', '--=', 'é'];
  const cwd = newProject(Object.fromEntries(names.map((name) => [name, name])));
  const args = ['--algorithm', 'sha256', '--', ...names];
  expect(execute(join(cwd, 'node_modules/.bin/brwhash'), args, { cwd })).toMatchObject({
    stdout: names.map((name) => lineOf(name, name)).join(''),
    stderr: '',
  });
});

/** Makes the shims that this npm would on Windows, in the folder `shims`. */
async function addShims(folder, release) {
  const shim = createRequire(
    join(provided('npm tools'), `npm-${release}/node_modules/bin-links/lib/index.js`),
  )('cmd-shim');
  await shim(join(folder, 'node_modules/brwhash/dist/brwhash'), join(folder, 'shims/brwhash'));
}

test.each([10, 11, 12])(
  "npm %i's shims for Windows name no shell, and no Node",
  async (release) => {
    const { folder } = project();
    await addShims(folder, release);
    const [cmd, ps1] = ['cmd', 'ps1'].map((kind) =>
      readFileSync(join(folder, `shims/brwhash.${kind}`), 'utf8'),
    );
    expect(cmd).toMatch(/^"%dp0%\\..\\node_modules\\brwhash\\dist\\brwhash" +%\*\r$/m);
    expect(ps1).toMatch(/^ +& "\$basedir\/..\/node_modules\/brwhash\/dist\/brwhash" +\$args$/m);
  },
);

test('the shim runs the command in Wine, and hides its arguments from Node', async ({ skip }) => {
  const { folder, wasMarked } = project();
  await addShims(folder, 11);
  mkdirSync(join(folder, 'bin'));
  symlinkSync(provided('node-windows', skip), join(folder, 'bin/node.exe'));
  copyFileSync(join(folder, 'd/opts'), join(folder, 'd/a & b!'));
  const calls = ['-a sha256 "a & b!"', '-a sha256 absent', 'opts "--env-file=opts"'];
  const lines = calls.flatMap((args) => [
    `call ..\\shims\\brwhash.cmd ${args}`,
    'echo status %errorlevel%',
  ]);
  writeFileSync(
    join(folder, 'job.cmd'),
    ['@echo off', 'set PATH=%~dp0bin;%PATH%', 'cd d', ...lines, ''].join('\r\n'),
  );

  // Node under Wine cannot use a pipe.
  const command = [...wine(join(temporaryFolder(), 'wine'), skip), 'cmd', '/c', 'job.cmd'];
  execute('sh', ['-c', '"$@" < /dev/null > log 2>&1', 'sh', ...command], { cwd: folder });
  const log = readFileSync(join(folder, 'log'), 'utf8').replaceAll('\r', '');
  expect(log).toContain(`${lineOf('a & b!', FILES.opts)}status 0\n`);
  // Wine 8's `call` turns any failure into 1.
  expect(log).toMatch(
    /absent: no such file or directory\nstatus 1\n.*write .\/\* in place.*\nstatus [12]\n/,
  );
  expect(wasMarked()).toBe(false);
});
