// The lengths at which the Hash2L kernels change their course.
import { describe, test } from 'vitest';
import { pattern } from '../support/bytes.js';
import { agree, named } from '../support/candidates.js';

const candidates = named.filter(({ name }) => name.includes('hash2l'));

describe.each(candidates.map((candidate) => [candidate.name, candidate]))('%s', (_, candidate) => {
  const block = candidate.facts.keyLength;
  const check = (length) => agree(candidate, pattern('lcg', block, length), pattern('lcg', length));

  test('every count of blocks from 0 to 130, with the last one whole or short', () => {
    for (let blocks = 0; blocks <= 130; blocks++) {
      for (const missing of blocks === 0 ? [0] : [0, 1, block - 1]) check(blocks * block - missing);
    }
  });

  // Bit-slicing takes up to 32 or 64 at a time, and leaves too few to other code.
  test('every count of super-blocks from 0 to 130', () => {
    for (let count = 0; count <= 130; count++) check((31 * count + (count % 3) * 17) * block);
  });
});
