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
import { node, root, temporaryFolder } from '../support/process.js';

const MINUTES = 60_000;
const run = promisify(execFile);

/** Without what `npm test` or a git hook has set, which points into this project. */
const asUser = (env) =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^(GIT_|npm_config_local_prefix$)/.test(name)),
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

/** A PATH with these programs alone. */
function pathWith(names) {
  const bin = join(temporaryFolder(), 'bin');
  mkdirSync(bin);
  for (const name of names) {
    const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
    symlinkSync(realpathSync(places.find(existsSync)), join(bin, name));
  }
  return bin;
}

async function installAndHash(env) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  const install = ['install', '--prefer-offline', '--no-audit', '--no-fund', await repository()];
  await run('npm', install, { cwd, env: asUser(env) });
  const source = `import { backend, mac } from 'brwhash';
    console.log(backend().name, mac(new Uint8Array(32), 'hello', 'hex'));`;
  const { stdout, stderr } = node(['--input-type=module', '-e', source], { cwd });
  expect(stderr).toBe('');
  return stdout;
}

const tag = hex(mac(new Uint8Array(32), utf8('hello')));

test('with a compiler it runs native', { timeout: 15 * MINUTES }, async () => {
  const native = backends.find(({ name }) => name.startsWith('native-'));
  expect(await installAndHash(process.env)).toBe(`${native.name} ${tag}\n`);
});

test('with no compiler, make or Python it runs Wasm', { timeout: 5 * MINUTES }, async () => {
  const forGit = ['git', 'basename', 'sed', 'uname'];
  const env = { ...process.env, PATH: pathWith(['node', 'npm', 'sh', ...forGit]), CC: '', CXX: '' };
  expect(await installAndHash(env)).toBe(`wasm-simd128 ${tag}\n`);
});
