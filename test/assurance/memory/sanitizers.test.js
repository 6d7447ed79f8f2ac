import { expect, test } from 'vitest';
import { sanitizerLibrary } from '../../../scripts/checks/sanitized.ts';
import { built, FULL, fuzzAddon, IN_BOUNDS, needing, output, SEED, SLOW } from '../support.js';

test('no native kernel sets off a sanitizer', SLOW, async ({ skip }) => {
  await needing(skip, sanitizerLibrary);
  expect(await output([built('bounds-sanitized'), FULL ? 1 : 37, SEED])).toMatch(IN_BOUNDS);
  const sequences = await output([built('sequences-sanitized'), SEED, FULL ? 20_000 : 1000]);
  expect(sequences).toMatch(/^[1-9]\d* sequences agree/);
});

test('no arguments set off a sanitizer in the addon', SLOW, async ({ skip }) => {
  const env = {
    LD_PRELOAD: await needing(skip, sanitizerLibrary),
    // Node itself frees little as it ends.
    ASAN_OPTIONS: 'detect_leaks=0',
  };
  await fuzzAddon(built('sanitized.node'), env);
});
