import { join } from 'node:path';
import { expect, test } from 'vitest';
import { provided } from '../../support/provided.js';
import { FULL, IN_BOUNDS, output, SLOW } from '../support.js';

test.for(['simd128', 'scalar'])(
  'no kernel of wasm-%s sets off a sanitizer',
  SLOW,
  async (build, { skip }) => {
    skip(!FULL, 'its build is slow, so only `npm run check -- memory` makes it');
    const program = join(provided('sanitized-wasm', skip), `${build}.cjs`);
    expect(await output([process.execPath, program])).toMatch(IN_BOUNDS);
  },
);
