// Runs of short updates wait in an array that all hashers share.
import { mac, macFields, sha256 } from 'brwhash';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';

const key = pattern('lcg', 32);

test('hashers that take turns each get their own data, in order', () => {
  const data = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 30 }),
    fc.constantFrom(0, 1, 200, 1024, 1025).map((length) => pattern('lcg', length, length)),
    fc.constantFrom('€'.repeat(1024), 'a'.repeat(1025)),
  );
  const step = fc.tuple(fc.nat(2), fc.array(data, { maxLength: 12 }), fc.nat(5));
  const property = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    const all = [sha256, sha256, mac.withKey(key)].map((hash) => ({
      hash,
      hasher: hash.create(),
      bytes: [],
    }));
    for (const [which, run, then] of steps) {
      const each = all[which];
      for (const piece of run) {
        each.hasher.update(piece);
        each.bytes.push(...(typeof piece === 'string' ? utf8(piece) : piece));
      }
      if (then === 0) each.hasher = each.hasher.clone();
      if (then === 1 && each.hash === sha256) each.hasher = sha256.resume(each.hasher.save());
      if (then === 2)
        [...'abcdefgh']
          .reduce((hasher, letter) => hasher.update(letter), sha256.create())
          .destroy();
    }
    for (const { hash, hasher, bytes } of all) {
      expect(hasher.digest('hex')).toBe(hash(Uint8Array.from(bytes), 'hex'));
    }
  });
  fc.assert(property, { seed: 41, numRuns: 60 });
});

test('an array may be changed as soon as its update returns', () => {
  const hasher = sha256.create();
  const piece = new Uint8Array(1);
  for (const byte of utf8('abcdefghij')) hasher.update(piece.fill(byte));
  piece.fill(0);
  expect(hasher.digest('hex')).toBe(sha256('abcdefghij', 'hex'));
});

test('the update that is wrong is the one that throws, and nothing is lost', () => {
  const hasher = macFields.create(key);
  for (const letter of 'abcdefgh') hasher.update(letter);
  refuses(() => hasher.update('\udc00c'), TypeError, 'data must be well-formed');
  refuses(() => hasher.update(7), TypeError, 'data must be a string');
  hasher.update('i').next().update('d').update('e');
  expect(hex(hasher.digest())).toBe(macFields(key, ['abcdefghi', 'de'], 'hex'));
});
