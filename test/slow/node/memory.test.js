// Memory does not grow with the message, or with the number of hashers. Figures are in MiB.
import { mac } from 'brwhash';
import { backends } from 'brwhash/backends';
import { beforeEach, describe, expect, test } from 'vitest';
import { references } from '../../reference/index.js';
import { hex, pattern } from '../../support/bytes.js';
import { skipOtherHost } from '../../support/depth.js';
import { node } from '../../support/process.js';

const GIB = 2 ** 30;
const key = pattern('lcg', 32);
const expected = (length) => hex(references.mac(key, pattern('lcg', 4096), length));

describe.each(backends.map(({ name }) => name))('%s', (name) => {
  beforeEach(({ skip }) =>
    skipOtherHost(skip, name !== backends[0].name && name !== 'wasm-simd128'),
  );

  const probe = (...args) => {
    const { stdout, stderr } = node(['--expose-gc', 'test/support/memory-probe.js', ...args], {
      env: { BRWHASH_BACKEND: name },
    });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };

  test('streams 5 GiB, past 2^32 bits and 2^32 bytes, within 20 MiB', () => {
    const lengths = [...[2 ** 29, 2 ** 32].flatMap((n) => [n - 1, n, n + 1]), 5 * GIB];
    const { result, growth } = probe('stream', ...lengths);
    expect(result).toEqual(lengths.map(expected));
    expect(growth).toBeLessThan(20);
  });

  test('takes 1 GiB in one update or call, within 20 MiB', () => {
    const { result, growth } = probe('whole', GIB);
    expect(result).toEqual([expected(GIB), expected(GIB)]);
    expect(growth).toBeLessThan(20);
  });

  test('a million dropped hashers leave nothing', () => {
    const { rss, held } = probe('drop', 1e6);
    expect(held).toBeLessThan(1);
    expect(rss).toBeLessThan(20);
  });
});

test('an ArrayBuffer may be longer than a Uint8Array can be in Node 20', () => {
  const length = 4 * GIB + 100;
  expect(mac(key, new ArrayBuffer(length), 'hex')).toBe(
    hex(references.mac(key, new Uint8Array(64), length)),
  );
});
