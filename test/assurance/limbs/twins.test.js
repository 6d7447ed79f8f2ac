// The proof is of the C++, so the assembly must give the same limbs, even with all at their bounds.
import { expect, test } from 'vitest';
import { skipWithout } from '../../support/process.js';
import { local, output } from '../support.js';

const AVX2 = ['avx2', 'bmi2'];

test.for([
  ['twin_test avx2', AVX2],
  ['twin_test adx', [...AVX2, 'adx']],
  ['sha2_twin_avx2', AVX2],
  ['sha2_twin_sse4_1', ['sse4_1']],
])('the assembly agrees with its twin in %s', async ([command, needs], { skip }) => {
  skipWithout(needs, skip);
  const [program, ...args] = command.split(' ');
  expect(await output([local(program), ...args])).toMatch(/^[1-9]\d* runs agree\n$/);
});
