// Reading encrypted data in Python and in Go, on those languages' usual libraries and none of ours.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mac, xchacha20poly1305 } from 'brwhash';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { root, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';
import { ENCRYPTED } from '../support/stream-kinds.js';
import {
  expectToReadStreams,
  goEnvironment,
  pathWith,
  runRecipe,
  shell,
  workshop,
} from './support.js';

const PAGE = 'docs/encrypted-data.md';

describe('Python', () => {
  const cwd = workshop();
  const command = () => [provided('python'), '-B', join(cwd, 'main.py')];
  beforeAll(() => {
    writeFileSync(join(cwd, 'page.py'), blocksIn(PAGE, 'python').join('\n\n'));
    cpSync(join(import.meta.dirname, 'programs/encrypted.py'), join(cwd, 'main.py'));
  });

  test('reads an encrypted stream', () => expectToReadStreams(command, ENCRYPTED));

  test('reads the column, in its own row alone', async () => {
    const recipe = blocksIn(PAGE, 'js').find((code) => code.includes('emailColumn'));
    const resolved = recipe.replace(/'brwhash(?:\/(\w+))?'/g, (_, name) =>
      JSON.stringify(
        pathToFileURL(join(root, `dist/esm/${name ? `entries/${name}` : 'index'}.js`)),
      ),
    );
    writeFileSync(join(cwd, 'column.mjs'), resolved);
    vi.spyOn(console, 'log').mockImplementationOnce(() => {});
    const { emailColumn } = await import(pathToFileURL(join(cwd, 'column.mjs')));
    const [secret, other] = [mac.generateKey('hex'), mac.generateKey('hex')];
    const read = (secrets, row, token) => {
      const { status, stdout } = runRecipe(command, 'column', secrets, [row, token]);
      return [status, `${stdout}`];
    };
    const rows = new Map();
    for (const email of ['', 'a', 'zoë@example.com']) {
      emailColumn(rows, [secret], other).write(17, email);
      expect(read(`${other} ${secret}`, '17', rows.get(17).sealed)).toEqual([0, email]);
    }
    const { sealed } = rows.get(17);
    for (const args of [
      [secret, '1', sealed],
      [other, '17', sealed],
      ...[`9${sealed}`, `${sealed}=`, sealed.slice(0, -4), '.', '', '.é'].map((each) => [
        secret,
        '17',
        each,
      ]),
    ]) {
      expect(read(...args), args[2]).toEqual([3, '']);
    }
  });

  test("PyNaCl opens seal's output as it is", () => {
    const key = xchacha20poly1305.generateKey();
    const sealed = xchacha20poly1305.seal(key, 'naïve', { aad: 'user 7' });
    expect(`${runRecipe(command, 'sealed', key, ['user 7'], sealed).stdout}`).toBe('naïve');
  });

  test('ruff and mypy have no complaint', () => {
    const config = join(root, 'ports/python/pyproject.toml');
    const script = `ruff check --no-cache --config "${config}" page.py; mypy --strict page.py main.py`;
    expect(shell(script, { cwd, env: { PATH: pathWith('python') } })).toContain('no issues');
  });
});

test('Go reads an encrypted stream, and gofmt and go vet have no complaint', async ({ skip }) => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'page.go'), blocksIn(PAGE, 'go').join(''));
  cpSync(join(import.meta.dirname, 'programs/encrypted.go'), join(cwd, 'main.go'));
  const env = { ...goEnvironment(cwd), GO111MODULE: 'off', GOPATH: provided('go-libraries', skip) };
  expect(shell('gofmt -l .; go vet . 2>&1; go build -o recipe .', { cwd, env })).toBe('');
  await expectToReadStreams(() => [join(cwd, 'recipe')], ENCRYPTED);
});
