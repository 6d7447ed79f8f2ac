import { expect, test } from 'vitest';
import { built, FULL, IN_BOUNDS, output, SLOW } from '../support.js';

test.for(['simd128', 'scalar'])(
  'no kernel of wasm-%s sets off a sanitizer',
  SLOW,
  async (build, { skip }) => {
    skip(!FULL, 'its build is slow, so only `npm run check -- memory` makes it');
    expect(await output([process.execPath, built(`bounds-wasm-${build}.cjs`)])).toMatch(IN_BOUNDS);
  },
);
