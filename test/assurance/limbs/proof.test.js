import { expect, test } from 'vitest';
import { LAYOUTS } from '../../../scripts/checks/programs.ts';
import { output, SLOW, shipped } from '../support.js';

test.for(Object.keys(LAYOUTS))('no limb of %s can overflow', SLOW, async (backend, { skip }) => {
  const proof = await shipped(skip, `limbs-${backend}`);
  expect(await output([proof])).toMatch(/^[1-9]\d* runs stay within bounds/);
});
