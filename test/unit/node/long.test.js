// Past BRWHASH_CACHED_BYTES, a native kernel takes a loop of its own, which fetches ahead.
import { expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { subjects } from '../../support/subjects.js';

const long = pattern('lcg', 2 ** 20 + 2 ** 18 + 777);

const on = (prefix) => subjects.filter(({ backend }) => backend.startsWith(prefix));

test.each(on('native'))('$title agrees with Wasm on a long message', ({ algorithm, key }) => {
  const plain = on('wasm-scalar').find((each) => each.algorithm.name === algorithm.name);
  expect(algorithm(key, long, 'hex')).toBe(plain.algorithm(key, long, 'hex'));
});
