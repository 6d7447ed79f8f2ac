import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extract } from '../../../src/backends/embedding.ts';
import { embed } from '../../../wasm/embed.ts';
import { pattern } from '../../support/bytes.js';

function expectRoundTrip(bytes) {
  const text = embed(bytes);
  expect(text).toMatch(/^[#%&(-}]+$/);
  expect(bytes.equals(extract(text))).toBe(true);
  return text;
}

test('any bytes come back from their text', () => {
  const runs = fc.array(fc.tuple(fc.uint8Array({ maxLength: 20 }), fc.nat(30)));
  fc.assert(
    fc.property(runs, (list) => {
      expectRoundTrip(Buffer.concat(list.flatMap(([run, times]) => Array(times).fill(run))));
    }),
  );
});

test.each([
  [86 ** 2 - 1, true],
  [86 ** 2, false],
])('a repeat %i bytes back is copied: %s', (distance, copied) => {
  const start = Buffer.from(pattern('lcg', distance));
  expect(expectRoundTrip(Buffer.concat([start, start])).includes('#')).toBe(copied);
});

test('a module too long for its count is refused', () => {
  expect(() => embed(Buffer.alloc(86 ** 3))).toThrow(RangeError);
});
