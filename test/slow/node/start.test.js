// npm start
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { mac } from '../../reference/mac.js';
import { hex, pattern } from '../../support/bytes.js';
import { node, temporaryFolder } from '../../support/process.js';

const start = (args, env) => node(['scripts/run.js', 'start', ...args], { env });
const demonstrationKey = pattern('count', 32);

test('with no file it authenticates the sample', () => {
  const { status, stdout } = start([]);
  expect(status).toBe(0);
  expect(stdout).toContain(hex(mac(demonstrationKey, pattern('count', 2 ** 20))));
  expect(stdout).toMatch(new RegExp(`^back end +${backends[0].name} `, 'm'));
  expect(stdout).toMatch(/^speed +\d+\.\d+ GB\/s/m);
});

test.each([0, 1000, 2 ** 20, 2 ** 21 + 5])(
  'it authenticates a file of %i bytes, named from where npm was run',
  (length) => {
    const folder = temporaryFolder();
    const message = pattern('lcg', length);
    writeFileSync(join(folder, 'a file.bin'), message);
    const key = pattern('lcg', 32);
    const { stdout } = start(['a file.bin'], { INIT_CWD: folder, BRWHASH_KEY: hex(key) });
    expect(stdout).toContain(hex(mac(key, message)));
    expect(stdout).not.toContain(hex(key));
  },
);

test('with no key given, a file is tagged under a new one', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'file'), demonstrationKey);
  const keys = [1, 2].map(() => {
    const { stdout } = start(['file'], { INIT_CWD: folder });
    const key = stdout.match(/^key +([0-9a-f]{64})/m)[1];
    expect(stdout).toContain(hex(mac(Buffer.from(key, 'hex'), demonstrationKey)));
    return key;
  });
  expect(new Set([...keys, hex(demonstrationKey)]).size).toBe(3);
});

test('a mistake gets one line that names the cause', () => {
  const folder = temporaryFolder();
  for (const [args, env, text] of [
    [['absent'], { INIT_CWD: folder }, 'cannot read absent: no such file'],
    [[folder], {}, 'directory'],
    [['one', 'two'], {}, 'usage'],
    [[], { BRWHASH_KEY: 'abcd' }, 'BRWHASH_KEY must be 64 hex digits'],
    [[], { BRWHASH_BACKEND: 'quantum' }, 'BRWHASH_BACKEND=quantum'],
  ]) {
    const { status, stdout, stderr } = start(args, env);
    expect(status).toBeGreaterThan(0);
    expect(stdout).toBe('');
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(text)]);
  }
});
