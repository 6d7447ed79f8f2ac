// The shortcuts for ordinary URLs give what the full steps would.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlainQuery } from '../../../src/tokens/url/canonical.ts';
import { inSortedOrder, parameterOf } from '../../../src/tokens/url/format.ts';
import { parsePlain, parseStrictly } from '../../../src/tokens/url/parse.ts';
import { formOf } from '../../reference/url.js';

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength });

test('a URL that `parsePlain` takes is parsed as `parseStrictly` does it', () => {
  const starts = ['', 'http://a.example', 'https://A.example:443', 'http://a:80', 'https://a:8080'];
  const odd = [
    'http://0x7f.1',
    'http://1.2.3.4.5',
    'http://xn--',
    'http://.',
    'http://..',
    'https://a:99999',
    'http://:80',
    'http://a_b.',
    'http://',
    'ws://a',
  ];
  const hosts = fc.nat(99).map((i) => `https://host${i}.example`);
  const path = textOf([...'aaaZ0_-~///.%', '%2e', '%2E', '%2F', '%C3%AB', '..', ' ', '\\'], 6);
  const query = textOf([...'aaa==&&.~+%', '%20', '?', '#', "'", 'ë'], 6);
  let taken = 0;
  const property = fc.property(
    fc.oneof(fc.constantFrom(...starts, ...odd), hosts),
    path,
    fc.option(query),
    (start, rest, search) => {
      const url = `${start}/${rest}${search === null ? '' : `?${search}`}`;
      const plain = parsePlain(url);
      if (plain === undefined) return;
      taken++;
      expect(plain).toEqual(parseStrictly(url));
    },
  );
  fc.assert(property, { seed: 41, numRuns: 5000 });
  expect(taken).toBeGreaterThan(1000);
});

test('a query that is taken for plain is canonical by the definition', () => {
  const escapes = Array.from(
    { length: 256 },
    (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
  );
  const tails = ['', '%7F', '%80', '%9F', '%A0', '%BF', '%C0', '%ab'];
  const values = escapes.flatMap((first) =>
    tails.flatMap((second) => tails.map((third) => first + second + third)),
  );
  const odd = ['', 'a', 'a=&', '&a=', 'a==', 'a=+', 'a=%5D=', 'a%20=', '=', 'a=%', 'a=%2f'];
  const plain = [...odd, ...values.map((value) => `a=${value}`)].filter(isPlainQuery);
  expect(plain).toEqual(expect.arrayContaining(['=', 'a=%20', 'a=%C2%A0', 'a=%E2%80%80']));
  for (const query of plain) expect(formOf(`/?${query}&_sig=`, 2)).toBe(`/?${query}`);
});

test.each([0, 1, 2, 63, 64, 65, 300])(
  '%i parameters are sorted by name, and no further',
  (count) => {
    const texts = Array.from(
      { length: count },
      (_, i) => `${'a'.repeat(i % 3)}${(i * 7) % 11}=${count - i}`,
    );
    const sorted = inSortedOrder(texts.map((text) => parameterOf(text)));
    expect(`/?${sorted}`).toBe(formOf(`/?${[...texts, '_sig='].join('&')}`, 2));
  },
);
