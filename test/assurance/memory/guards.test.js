import { expect, test } from 'vitest';
import { IN_BOUNDS, local, output, SLOW, shipped } from '../support.js';

test('no kernel that ships touches a guard page', SLOW, async ({ skip }) => {
  expect(await output([shipped(skip, 'bounds')])).toMatch(IN_BOUNDS);
});

test('no kernel from node-gyp touches a guard page', {
  ...SLOW,
  tags: ['other-host'],
}, async () => {
  expect(await output([local('bounds_test')])).toMatch(IN_BOUNDS);
});
