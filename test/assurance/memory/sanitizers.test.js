import { join } from 'node:path';
import { expect, test } from 'vitest';
import { provided } from '../../support/provided.js';
import { FULL, fuzzAddon, IN_BOUNDS, output, SEED, SLOW } from '../support.js';

test('no native kernel sets off a sanitizer', SLOW, async ({ skip }) => {
  const folder = provided('sanitized', skip);
  expect(await output([join(folder, 'bounds'), FULL ? 1 : 37, SEED])).toMatch(IN_BOUNDS);
  const sequences = await output([join(folder, 'sequences'), SEED, FULL ? 20_000 : 1000]);
  expect(sequences).toMatch(/^[1-9]\d* sequences agree/);
});

test('no arguments set off a sanitizer in the addon', SLOW, async ({ skip }) => {
  const env = {
    LD_PRELOAD: provided('libasan', skip),
    // Node itself frees little as it ends.
    ASAN_OPTIONS: 'detect_leaks=0',
  };
  await fuzzAddon(join(provided('sanitized', skip), 'addon.node'), env);
});
