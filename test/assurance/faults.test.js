// Planting the faults takes too long for every run. This keeps their list in step with the code.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../support/files.js';
import { node, root } from '../support/process.js';
import { FAULTS } from './faults.ts';
import { fileOf, PARTS } from './parts.ts';

test.each(FAULTS)('$part: $title can be planted', ({ part, file, good }) => {
  expect(Object.keys(PARTS)).toContain(part);
  expect(readFileSync(join(root, file), 'utf8').split(good)).toHaveLength(2);
});

test('each check has a fault, and each of its files is a part', () => {
  const checksOf = (parts) => new Set(parts.map((part) => part.split('/')[0]));
  expect(checksOf(FAULTS.map(({ part }) => part))).toEqual(checksOf(Object.keys(PARTS)));

  const files = Object.keys(PARTS).map(fileOf);
  expect(files.filter((file) => !existsSync(join(root, file)))).toEqual([]);
  const present = filesUnder('test/assurance').filter((file) =>
    /assurance\/.*\/.*\.test\.js$/.test(file),
  );
  expect(files).toEqual(expect.arrayContaining(present));
});

test.each([['limb'], ['--seed', 'x'], ['--minutes', '-1'], ['--fast']])(
  'npm run check refuses %s',
  (...args) => {
    const { status, stderr } = node(['scripts/run.js', 'check', ...args]);
    expect(status).toBe(2);
    expect(stderr).toContain(args[0]);
    expect(stderr).toContain('usage: npm run check');
  },
);
