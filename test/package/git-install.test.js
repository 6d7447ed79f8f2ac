// npm install from a git URL, where `prepare` builds the package on the user's machine.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { hex, utf8 } from '../support/bytes.js';
import { blocksIn } from '../support/docs.js';
import { node, root, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';

const MINUTES = 60_000;
const run = promisify(execFile);

/** Without what `npm test` or a git hook has set, which points into this project. */
const asUser = (env) =>
  Object.fromEntries(
    Object.entries(env).filter(
      ([name]) => !/^(GIT_|npm_config_(local_prefix|allow_git)$)/.test(name),
    ),
  );

/** A repository of the files as they are now, committed or not. */
async function repository() {
  const folder = temporaryFolder();
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = (await run('git', listing, { cwd: root })).stdout.split('\0').filter(Boolean);
  for (const file of files.filter((name) => existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  const git = (...args) =>
    run('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: folder,
      env: asUser(process.env),
    });
  await git('init');
  await git('add', '--all');
  await git('commit', '--no-verify', '--message', 'Snapshot');
  return `git+${pathToFileURL(folder)}`;
}

/** A folder with this release of npm, a Node that all releases run on, and these of the PATH's programs. */
function binWith(release, names, skip) {
  const bin = join(temporaryFolder(), 'bin');
  mkdirSync(bin);
  symlinkSync(provided('node 26.10.0', skip), join(bin, 'node'));
  symlinkSync(join(provided('npm tools'), `npm-${release}/bin/npm-cli.js`), join(bin, 'npm'));
  for (const name of names) {
    const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
    symlinkSync(realpathSync(places.find(existsSync)), join(bin, name));
  }
  return bin;
}

const [NPMRC] = blocksIn('docs/install.md', 'ini');

async function installAndHash(settings, npmrc = NPMRC) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  writeFileSync(join(cwd, '.npmrc'), npmrc);
  const install = ['install', '--prefer-offline', '--no-audit', '--no-fund', await repository()];
  await run('npm', install, { cwd, env: asUser({ ...process.env, ...settings }) });
  const source = `import { backend, mac } from 'brwhash';
    console.log(backend().name, mac(new Uint8Array(32).fill(1), 'hello', 'hex'));`;
  const { stdout, stderr } = node(['--input-type=module', '-e', source], { cwd });
  expect(stderr).toBe('');
  return stdout;
}

const tag = hex(mac(new Uint8Array(32).fill(1), utf8('hello')));

test('npm 12 needs the setting in docs/install.md, and with a compiler it runs native', {
  timeout: 15 * MINUTES,
  tags: ['long'],
}, async ({ skip }) => {
  const PATH = [binWith(12, [], skip), process.env.PATH].join(delimiter);
  await expect(installAndHash({ PATH }, '')).rejects.toThrow('EALLOWGIT');
  const native = backends.find(({ name }) => name.startsWith('native-'));
  expect(await installAndHash({ PATH })).toBe(`${native.name} ${tag}\n`);
});

for (const release of [10, 11]) {
  const title = `with npm ${release} and no compiler, make or Python it runs Wasm`;
  test(title, { tags: release === 11 ? [] : ['other-host'] }, async ({ skip }) => {
    const PATH = binWith(release, ['sh', 'git', 'basename', 'sed', 'uname'], skip);
    expect(await installAndHash({ PATH, CC: '', CXX: '' })).toBe(`wasm-simd128 ${tag}\n`);
  });
}
