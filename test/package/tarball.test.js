import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { linksIn } from '../support/docs.js';
import { addonPath, execute, root } from '../support/process.js';
import { jobOn, newProject, tool } from '../support/project.js';

const [tarball, ...others] = inject('tarballs');

test('one tarball holds the addon, and has no dependency, install script or source', () => {
  expect(others).toEqual([]);
  const folder = newProject();
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const [[path, installed], ...dependencies] = Object.entries(packages).filter(([path]) => path);
  expect({ path, dependencies }).toEqual({ path: 'node_modules/brwhash', dependencies: [] });
  expect(installed).not.toHaveProperty('hasInstallScript');

  const home = join(folder, path);
  expect(existsSync(join(home, addonPath))).toBe(true);
  expect(readdirSync(home).sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'SECURITY.md',
    'dist',
    'docs',
    'package.json',
    'prebuilds',
    'test',
  ]);
  expect(readdirSync(join(home, 'test'), { recursive: true }).sort()).toEqual([
    'vectors',
    ...[
      'README.md',
      'chunks.json',
      'encrypted-streams.json',
      'mac.json',
      'macFields.json',
      'sealed-tokens.json',
      'signed-urls.json',
      'tokens.json',
    ].map((name) => `vectors/${name}`),
  ]);
  expect(existsSync(join(home, 'docs/internals'))).toBe(false);
});

test("the packed package.json names nothing that only a clone has, and the clone's is restored", () => {
  const read = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const { scripts, imports, devDependencies, ...rest } = read(root);
  expect(read(join(newProject(), 'node_modules/brwhash'))).toEqual(rest);
  expect([scripts, imports, devDependencies]).not.toContain(undefined);
});

test('the installed command tags a file', () => {
  const cwd = newProject();
  const env = { BRWHASH_KEY: hex(pattern('count', 32)) };
  const command = join(cwd, 'node_modules/.bin/brwhash');
  expect(execute(command, ['message.bin'], { cwd, env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`^${jobOn().whole}  message.bin\n# brwhash-seal-1 1 `),
    stderr: '',
  });
  expect(execute(command, ['info'], { cwd }).stdout).toMatch(/back end\W+native-/i);
});

test('the pages in the tarball link only to files in it', () => {
  const home = join(newProject(), 'node_modules/brwhash');
  const pages = readdirSync(home, { recursive: true }).filter((path) => path.endsWith('.md'));
  expect(pages).toContain('README.md');
  const isDead = ({ target }) => !existsSync(join(home, target));
  expect(pages.flatMap(linksIn).filter(isDead)).toEqual([]);
});

test('publint has no error or warning', () => {
  const { status, stdout } = tool('publint', ['run', tarball, '--strict'], newProject());
  expect(stdout).toContain('All good!');
  expect(status).toBe(0);
});

test('@arethetypeswrong/cli finds no problem', () => {
  const { status, stdout } = tool('attw', [tarball, '--no-definitely-typed'], newProject());
  expect(stdout).toContain('No problems found');
  expect(status).toBe(0);
});
