import { expect, test } from 'vitest';
import { valgrind } from '../../../scripts/tools/valgrind.ts';
import { FULL, needing, output, SEED, SLOW, shipped } from '../support.js';

test(
  'no secret decides a branch or an address in the kernels that ship',
  SLOW,
  async ({ skip }) => {
    const { command } = await needing(skip, valgrind);
    const printed = await output([...command, await shipped(skip, 'secrets'), FULL ? 1 : 61, SEED]);
    expect(printed).toMatch(/portable, [1-9]\d* kernels keep their secrets/);
  },
);
