// What sets SHA-2 and HMAC apart from the common shape.

import { fromHex } from 'brwhash';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { references } from '../reference/index.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { agree, allGive, named } from '../support/candidates.js';
import { sample } from '../support/depth.js';
import { refuses } from '../support/errors.js';
import published from '../vectors/rfc4231.json';

const byName = (name) => named.find((candidate) => candidate.name === name);

test.each(published)('RFC 4231, section $section, $hash', ({ hash, digest, ...item }) => {
  const [key, message] = [item.key, item.message].map(fromHex);
  const whole = hex(references[hash](key, message));
  expect(whole.slice(0, digest.length)).toBe(digest);
  allGive(byName(hash), whole, key, message);
});

describe.each(['hmacSha256', 'hmacSha384', 'hmacSha512'])('%s', (name) => {
  const candidate = byName(name);
  const message = pattern('lcg', 100);

  test('keys of every length to 300 bytes, each after a longer one', () => {
    for (const length of sample([70_000, ...Array.from({ length: 300 }, (_, i) => 300 - i)], 7)) {
      const key = pattern('lcg', length);
      agree(candidate, key, message);
      allGive(candidate, hex(candidate.reference(key, message)), key.buffer, message);
    }
  });

  test('a string key is its UTF-8, on either side of the length of a block', () => {
    for (const unit of ['€', '😀', 'é', '\ufffd', 'a']) {
      for (const count of sample([10_000, ...Array.from({ length: 130 }, (_, i) => 130 - i)], 7)) {
        for (const key of [`${unit.repeat(count)}ab`, unit.repeat(count)]) {
          allGive(candidate, hex(candidate.reference(utf8(key), message)), key, message);
        }
      }
    }
  });

  test.each([
    [
      RangeError,
      'key must not be empty',
      ['', new Uint8Array(0), new ArrayBuffer(0), new DataView(new ArrayBuffer(8), 8)],
    ],
    [TypeError, 'toWellFormed()', ['\ud800', 'a\udfffb', `${'k'.repeat(200)}\ud800`]],
  ])('a key that others could guess or share is refused: %o %s', async (Type, text, keys) => {
    for (const [, hmac] of candidate.versions) {
      for (const key of keys) {
        const tag = candidate.reference(
          typeof key === 'string' ? utf8(key) : new Uint8Array(0),
          message,
        );
        for (const use of [hmac, hmac.create, hmac.withKey])
          refuses(() => use(key, message), Type, text);
        refuses(() => hmac.verify(key, message, tag), Type, text);
        refuses(() => hmac.batch(key, []), Type, text);
        await expect(hmac.async(key, message)).rejects.toThrow(text);
        await expect(hmac.verifyAsync(key, message, tag)).rejects.toThrow(text);
      }
    }
  });

  test('a refused call leaves nothing of its key for the next', () => {
    const expected = hex(candidate.reference(utf8('k'), message));
    for (const [, hmac] of candidate.versions) {
      for (const length of [50, 500]) {
        expect(() => hmac(pattern('ones', length), 7)).toThrow(TypeError);
        expect(hmac('k', message, 'hex')).toBe(expected);
      }
    }
  });

  test('a prepared key has the same facts', () => {
    const { kind, keyLength, outputLength } = candidate.facts;
    expect({ ...candidate.facts.withKey('k') }).toMatchObject({ kind, keyLength, outputLength });
  });
});

describe.each(backends)('on $name', ({ algorithms }) => {
  test.each(['sha256', 'sha384', 'sha512'])(
    "%s has a prepared key's shape, and outlives destroy",
    (name) => {
      const hash = algorithms[name];
      expect(Object.keys(hash).sort()).toEqual(
        [...Object.keys(algorithms.hmacSha256.withKey('k')), 'resume'].sort(),
      );
      expect(Object.isFrozen(hash)).toBe(true);
      hash.destroy();
      expect(hash('abc', 'hex')).toBe(hex(references[name](undefined, utf8('abc'))));
    },
  );
});
