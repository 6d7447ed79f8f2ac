import { cpuFeatures } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { cpuFlags, node } from '../../support/process.js';

const PRINT = "JSON.stringify(require('brwhash/backends').cpuFeatures ?? 'none')";
const featuresWith = (flags, env) => JSON.parse(node([...flags, '-p', PRINT], { env }).stdout);

test('cpuFeatures is frozen, and agrees with what the system reports', ({ skip }) => {
  expect(Array.isArray(cpuFeatures) && Object.isFrozen(cpuFeatures)).toBe(true);
  skip(!cpuFlags, 'this system has no /proc/cpuinfo to compare with');
  for (const flag of ['sse4_1', 'pclmulqdq', 'avx2', 'sha_ni']) {
    expect(cpuFeatures.includes(flag), flag).toBe(cpuFlags.includes(flag));
  }
});

test('it leaves out what is disabled, and does not depend on the chosen back end', () => {
  expect(featuresWith([], { BRWHASH_DISABLE: 'avx2' })).not.toContain('avx2');
  expect(featuresWith([], { BRWHASH_BACKEND: 'wasm' })).toEqual(cpuFeatures);
});

test('it is undefined without the addon', () => {
  expect(featuresWith(['--no-addons'], {})).toBe('none');
});
