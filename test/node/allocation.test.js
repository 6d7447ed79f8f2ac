import { expect, test } from 'vitest';
import { node } from '../support/process.js';

/** The smallest object takes 16 bytes. Reading the heap's size takes about 1 a call. */
const NOTHING = 4;

test.each(['native', 'wasm'])('a call with a given array allocates nothing on %s', (backend) => {
  const { stdout, stderr } = node(['test/support/allocation-probe.js'], {
    env: { BRWHASH_BACKEND: backend },
  });
  expect(stderr).toBe('');
  const { fresh, given } = JSON.parse(stdout);
  expect(fresh).toBeGreaterThan(16);
  expect(Object.entries(given).filter(([, bytes]) => !(bytes < NOTHING))).toEqual([]);
});
