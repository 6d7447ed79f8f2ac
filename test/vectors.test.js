import { algorithms, fromHex } from 'brwhash';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { references } from './reference/index.js';
import { hex, pattern } from './support/bytes.js';
import { routes } from './support/subjects.js';

const files = import.meta.glob('./vectors/*.json', { import: 'default' });

for (const name of Object.keys(algorithms)) {
  const all = await files[`./vectors/${name}.json`]();
  const cases = all
    .filter((item) => item.bits === undefined)
    .map((item) => ({
      label: `${item.length} bytes of ${item.pattern} under ${item.key}`,
      key: fromHex(item.key),
      message: pattern(item.pattern, item.length),
      digest: item.digest,
    }));

  const check = (compute) => {
    expect(cases.length).toBeGreaterThan(0);
    for (const { label, key, message, digest } of cases) {
      expect(compute(key, message), label).toBe(digest);
    }
  };

  describe(`vectors of ${name}`, () => {
    test('the reference', () => check((key, message) => hex(references[name](key, message))));

    for (const backend of backends) {
      test.each(Object.keys(routes))(`${backend.name}, %s`, (route) =>
        check((key, message) => routes[route](backend.algorithms[name], key, message)),
      );
    }

    if (cases.length < all.length) {
      test(`${all.length - cases.length} cases with a length in bits`, ({ skip }) =>
        skip('the API takes whole bytes only'));
    }
  });
}
