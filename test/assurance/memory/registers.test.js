import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, skipWithout } from '../../support/process.js';
import { output, shipped } from '../support.js';

test('each assembly routine keeps the registers that it must', async ({ skip }) => {
  skipWithout(['sse4_1', 'avx2', 'bmi2', 'adx'], skip);
  const header = readFileSync(join(root, 'native/lib/asm/routines.h'), 'utf8');
  const declared = header.match(/\b\w+_\w+_(avx2|adx|sse41)(?=[,)])/g);
  const checked = (await output([shipped(skip, 'registers')])).trim().split('\n');
  expect(checked.sort()).toEqual(declared.sort());
});
