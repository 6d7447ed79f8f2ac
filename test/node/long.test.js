// Past BRWHASH_CACHED_BYTES, a native kernel takes a loop of its own, which fetches ahead.
import { expect, test } from 'vitest';
import { pattern } from '../support/bytes.js';
import { subjects } from '../support/subjects.js';

const PIECE = 2 ** 16;
const long = pattern('lcg', 2 ** 20 + 2 ** 18 + 777);

test.each(subjects.filter(({ backend }) => backend.startsWith('native')))(
  '$title gives one digest for a long message, whole and in pieces',
  ({ algorithm, key }) => {
    const hasher = algorithm.create(key);
    for (let at = 0; at < long.length; at += PIECE) hasher.update(long.subarray(at, at + PIECE));
    expect(algorithm(key, long, 'hex')).toBe(hasher.digest('hex'));
  },
);
