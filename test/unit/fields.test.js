// What sets macFields apart. The common tests cover all that can happen inside one field.
import { mac, macFields } from 'brwhash';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { references } from '../reference/index.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import { hosts } from '../support/hosts.js';

const key = pattern('lcg', 32);

describe.each(hosts.filter(({ algorithms }) => algorithms.macFields))(
  'on $name',
  ({ algorithms }) => {
    const sign = algorithms.macFields.withKey(key);

    test.each([1, 31, 32, 33, 255, 256, 1024, 9000])(
      '%i fields give one tag by every route',
      async (count) => {
        for (const lengthOf of [() => 0, (i) => i % 11]) {
          const fields = Array.from({ length: count }, (_, i) => pattern('lcg', lengthOf(i), i));
          const hasher = sign.create().update(fields[0]);
          for (const field of fields.slice(1)) hasher.next().update(field);
          const tags = [
            sign(fields),
            sign.batch([fields]),
            hasher.digest(),
            await sign.async(fields),
          ];
          expect(tags.map(hex)).toEqual(Array(4).fill(hex(references.macFields(key, fields))));
        }
      },
    );

    test('a field may end at any place in a row, a group or a level of the tree', () => {
      for (const edge of [256, 1024, 2 ** 14, 2 ** 16]) {
        for (let length = edge - 90; length < edge + 10; length++) {
          const field = pattern('lcg', length);
          const hasher = sign.create().update(field);
          expect(hasher.clone().digest()).toEqual(sign([field]));
          expect(hasher.next().next().digest()).toEqual(sign([field, '', '']));
        }
      }
    });

    test('a long field may follow a short one, and be any source', async () => {
      const long = pattern('lcg', 5 * 2 ** 20 + 1);
      const tag = sign(['a', long, 'é']);
      expect(await sign.verifyAsync(['a', long, new Blob(['é'])], tag)).toBe(true);
      await expect(sign.verifyAsync(['', long, 'é'], tag)).rejects.toThrow('not authentic');
    });
  },
);

test('no two lists of fields share a tag', () => {
  // Zeros and small counts are what could pass for a length.
  const fields = fc.array(fc.uint8Array({ max: 1, maxLength: 18 }), { maxLength: 4 });
  const framed = (list) => list.flatMap((field) => [...field, field.length, 0, 0, 0, 0, 0, 0, 0]);
  const seen = new Map();
  const property = fc.property(fields, fc.nat(), (list, place) => {
    const all = list.flatMap((field) => [...field]);
    const cut = place % (all.length + 1);
    for (const each of [
      list,
      [...list, []],
      [all],
      [all.slice(0, cut), all.slice(cut)],
      [framed(list)],
      [framed(list).slice(0, -8)],
    ]) {
      const [tag, name] = [
        macFields(
          key,
          each.map((field) => Uint8Array.from(field)),
          'hex',
        ),
        each.map((field) => `${field};`).join(''),
      ];
      expect(seen.get(tag) ?? name).toBe(name);
      seen.set(tag, name);
    }
    expect(seen.has(mac(key, Uint8Array.from(framed(list)), 'hex'))).toBe(false);
  });
  fc.assert(property, { seed: 24, numRuns: 1000 });
});

test('a field is the same as text and as its UTF-8', () => {
  expect(macFields(key, ['é😀', 'a'.repeat(50)])).toEqual(
    macFields(key, [utf8('é😀'), utf8('a'.repeat(50))]),
  );
});

test('an error names the field, and a surrogate pair cannot span two', () => {
  refuses(
    () => macFields(key, 'a'),
    TypeError,
    'macFields: message must be an array of fields, got a string',
  );
  refuses(() => macFields(key, ['a', 7]), TypeError, 'message[1] must be a string');
  refuses(() => macFields(key, Array(2 ** 32 - 1)), TypeError, 'message[0] must be a string');
  refuses(() => macFields(key, ['\ud83d', '\ude00']), TypeError, 'message[0] must be well-formed');
  refuses(() => macFields.create(key).update('\ud83d').next(), TypeError, 'well-formed');
  expect(macFields.verify(key, ['\ud800'], macFields(key, ['\ufffd']))).toBe(false);
});
