import { expect, test } from 'vitest';
import { FULL, output, SEED, SLOW, shipped, valgrind } from '../support.js';

test(
  'no secret decides a branch or an address in the kernels that ship',
  SLOW,
  async ({ skip }) => {
    const command = valgrind(skip);
    const printed = await output([...command, shipped(skip, 'secrets'), FULL ? 1 : 61, SEED]);
    expect(printed).toMatch(/portable, [1-9]\d* implementations keep their secrets/);
  },
);
