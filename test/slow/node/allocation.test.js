import { expect, test } from 'vitest';
import { node } from '../../support/process.js';

/** The smallest object takes 16 bytes. Reading the heap's size takes about 1 a call. */
const NOTHING = 4;

/** Before and after optimisation. Left to its own thread, the optimiser ends when the load allows. */
const TIERS = ['--no-opt', '--no-concurrent-recompilation'];
const runs = ['native', 'wasm'].flatMap((backend) => TIERS.map((tier) => [backend, tier]));

test.each(runs)('a call with a given array allocates nothing on %s, with %s', (backend, tier) => {
  const { stdout, stderr } = node([tier, 'test/support/allocation-probe.js'], {
    env: { BRWHASH_BACKEND: backend },
  });
  expect(stderr).toBe('');
  const { fresh, given } = JSON.parse(stdout);
  expect(fresh).toBeGreaterThan(16);
  expect(Object.entries(given).filter(([, bytes]) => !(bytes < NOTHING))).toEqual([]);
});
