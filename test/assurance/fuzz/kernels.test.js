import { expect, test } from 'vitest';
import { output, SECONDS, SEED, SLOW, shipped } from '../support.js';

test(
  'the kernels that ship agree on random sequences, without ADX and in pieces too',
  SLOW,
  async ({ skip }) => {
    const printed = await output([await shipped(skip, 'sequences'), SEED, 10_000, SECONDS]);
    expect(printed).toMatch(/^[1-9]\d* sequences agree on [1-9]\d* implementations\n$/);
  },
);
