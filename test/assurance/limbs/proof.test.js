import { join } from 'node:path';
import { expect, test } from 'vitest';
import programs from '../../native/programs.json' with { type: 'json' };
import { output, SLOW, shipped } from '../support.js';

test.for(Object.keys(programs.limbs))(
  'no limb of %s can overflow',
  SLOW,
  async (backend, { skip }) => {
    const proof = join(shipped(skip, 'limbs'), backend);
    expect(await output([proof])).toMatch(/^[1-9]\d* runs stay within bounds/);
  },
);
