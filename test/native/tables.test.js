// The native kernels beside the portable ones, on more lengths than the vectors have.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { cpuFlags, loadAddon, skipWithout } from '../support/process.js';
import { provided } from '../support/provided.js';

const AGREE = /\b[1-9]\d* implementations agree with the portable ones\n$/;
const SLOW = { timeout: 300_000 };

const run = async (name, ...args) => (await promisify(execFile)(provided(name), args)).stdout;

test('every table that this CPU can run agrees', SLOW, async ({ skip }) => {
  skip(loadAddon().features().length === 0, 'this CPU has only the portable table');
  const printed = await run('tables_test');
  expect(printed).toMatch(AGREE);
  if (cpuFlags === undefined) return;
  const family = /AuthenticAMD cpu family : (\d+)/.exec(cpuFlags.join(' '))?.[1];
  expect(printed).toMatch(family >= 26 ? /^slow vectors/ : /^fast vectors/);
});

test.for(['avx512', 'ifma'])(
  'the %s kernels agree, and keep to their bounds, in the scalar model',
  SLOW,
  async (layer, { skip }) => {
    skipWithout(['avx2', 'bmi2'], skip);
    expect(await run('wide_test', layer)).toMatch(AGREE);
  },
);

test(
  "the addon's IFMA code agrees when its two instructions are emulated",
  SLOW,
  async ({ skip }) => {
    skip(cpuFlags?.includes('avx512ifma') === true, 'this CPU runs them itself');
    skipWithout(['avx512f', 'avx512vl', 'avx512bw', 'avx512dq'], skip);
    expect(await run('wide_test', 'emulated')).toMatch(AGREE);
  },
);
