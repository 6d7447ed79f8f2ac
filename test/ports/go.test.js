// The Go module, by itself and in a user's module.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mac } from 'brwhash';
import { beforeAll, expect, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { blocksIn, PORT_PAGES } from '../support/docs.js';
import { execute, root } from '../support/process.js';
import { folderOf, randomVectors } from './signed.js';
import { goEnvironment, shell, testRecipes, workshop } from './support.js';

const user = workshop();
const port = join(root, 'ports/go');

const run = (script, cwd, added) =>
  shell(script, { cwd, env: { ...goEnvironment(user), ...added } });

beforeAll(() => {
  const [example, ...recipes] = blocksIn(PORT_PAGES.go, 'go');
  writeFileSync(join(user, 'main.go'), example);
  mkdirSync(join(user, 'page'));
  for (const [i, text] of recipes.entries()) writeFileSync(join(user, `page/page${i}.go`), text);
  cpSync(join(import.meta.dirname, 'programs/recipes.go'), join(user, 'page/main.go'));
  const install = blocksIn(PORT_PAGES.go, 'sh').join('').replace('path/to/brwhash', '"$CLONE"');
  run(`go mod init user; ${install} go mod verify; go build -o recipes ./page`, user, {
    CLONE: root,
  });
  run(`go build -o "${user}/example" ./example`, port);
});

test("the page's example prints true", () => {
  expect(run('go run .', user)).toBe('true\n');
});

test('gofmt and go vet have no complaint', () => {
  for (const folder of [port, user]) expect(run('gofmt -l .; go vet ./... 2>&1', folder)).toBe('');
});

test('its tests pass', () => {
  expect(run('go test -count=1 -v .', port)).toContain('--- PASS: TestMacFields');
});

test('they pass where a word has 32 bits', { tags: ['other-host'] }, ({ skip }) => {
  skip(`${process.platform} ${process.arch}` !== 'linux x64', 'this needs Linux on x64');
  expect(run('go test -count=1 .', port, { GOARCH: '386' })).toMatch(/^ok/);
});

test('it gives the tags of JavaScript', () => {
  const vectors = randomVectors();
  const printed = run('go test -count=1 -v .', port, { VECTORS: folderOf(vectors) });
  for (const [name, { length }] of Object.entries(vectors)) {
    expect(printed).toContain(` ${length} cases of ${name}\n`);
  }
});

test('the benchmark runs', () => {
  expect(run('go test -run "^$" -bench . -benchtime 1x', port).match(/times-hmac/g)).toHaveLength(
    8,
  );
});

test('the example tags a file, and names each mistake', () => {
  // Raw bytes, though they look like a mark and a line ending.
  const key = Uint8Array.of(0xef, 0xbb, 0xbf, ...pattern('lcg', 27), 13, 10);
  const data = pattern('lcg', 100_003);
  const files = { key, data, empty: '', hex: `${hex(key)}\n`, ended: Uint8Array.of(...key, 10) };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(user, name), contents);
  expect(run(`go run ./example "${user}/key" "${user}/data"`, port)).toBe(
    `${mac(key, data, 'hex')}\n`,
  );
  expect(run('./example key empty', user)).toBe(`${mac(key, '', 'hex')}\n`);

  for (const [args, status, message] of [
    [['key'], 2, /^usage/],
    [['hex', 'data'], 1, /got 65 \(is it still hex text/],
    [['ended', 'data'], 1, /no line ending.*got 33/],
    [['empty', 'data'], 1, /got 0/],
    [['data', 'key'], 1, /swapped/],
    [['key', 'a\x1b'], 1, /"a\\x1b": no such file/],
    [['key', 'page'], 1, /is a directory/],
  ]) {
    expect(execute(join(user, 'example'), args, { cwd: user })).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  }
});

testRecipes(() => [join(user, 'recipes')]);
