// Surrogates: a pair may be split anywhere, and a MAC takes no lone one.

import { describe, expect, test, vi } from 'vitest';
import { hex, utf8 } from '../support/bytes.js';
import { sampleSubjects } from '../support/depth.js';
import { refuses } from '../support/errors.js';
import { HEAD, isMac, takesParts } from '../support/shapes.js';
import { keyed, routesOf, subjects } from '../support/subjects.js';

const fed = (hasher, pieces) => pieces.reduce((each, piece) => each.update(piece), hasher);

/** Every way to cut a text in three, and one that cuts it everywhere. */
function* splitsOf(text) {
  for (let i = 0; i <= text.length; i++) {
    for (let j = i; j <= text.length; j++)
      yield [text.slice(0, i), text.slice(i, j), text.slice(j)];
  }
  yield text.split('').flatMap((unit) => [unit, '', new Uint8Array(0)]);
}

/** With a lone surrogate at the start, inside and at the end, on each way into the library. */
const ILL_FORMED = [0, 7, 30, 700, 5000, 8191, 20_000, 70_000].flatMap((length) => {
  const filler = 'a'.repeat(length);
  return [`\udfff${filler}`, `${filler}\ud800b`, `${filler}\ud800`];
});

const sampled = sampleSubjects(subjects);

describe.each(sampled.map((subject) => [subject.title, subject]))(
  '%s',
  (_, { algorithm, key, expected }) => {
    const texts = ['👍é👎', ...(isMac(algorithm) ? [] : ['\ud83d👍\udc4d\ud83d'])];
    const whole = (source) => (takesParts(algorithm) ? [HEAD, source] : source);

    test('any split of a string gives the digest of one call', async () => {
      for (const text of texts) {
        const digest = expected(utf8(text));
        for (const pieces of splitsOf(text)) {
          expect(fed(algorithm.create(key), pieces).digest('hex')).toBe(digest);
          if (!algorithm.async) continue;
          const onProgress = vi.fn();
          expect(hex(await algorithm.async(key, whole(pieces), { onProgress }))).toBe(digest);
          expect(onProgress.mock.lastCall[0]).toBe(
            utf8(text).length + (takesParts(algorithm) ? HEAD.length : 0),
          );
        }
      }
      const long = '👍'.repeat(40_000);
      const pieces = [long.slice(0, 8193), long.slice(8193, -1), long.slice(-1)];
      expect(fed(algorithm.create(key), pieces).digest()).toEqual(algorithm(key, utf8(long)));
    });

    if (!isMac(algorithm)) {
      test('half a pair that bytes follow is U+FFFD', async () => {
        const bytes = new Uint8Array(3 * 2 ** 20);
        const digest = fed(algorithm.create(key), [utf8('\ufffd'), bytes, utf8('\ufffd')]).digest();
        const pieces = ['\ud83d', bytes, '\udc4d'];
        expect(fed(algorithm.create(key), pieces).digest()).toEqual(digest);
        expect(await algorithm.async(key, whole(pieces))).toEqual(digest);
      });
      return;
    }

    test('a lone surrogate is refused, and verifies under no tag', async () => {
      for (const text of ILL_FORMED) {
        const tag = algorithm(key, utf8(text));
        for (const route of Object.values(routesOf(algorithm))) {
          refuses(() => route(algorithm, key, text), TypeError, 'toWellFormed()');
        }
        expect(algorithm.verify(key, text, tag)).toBe(false);
        expect(keyed(algorithm, key).verify(text, tag)).toBe(false);
        expect(algorithm.verify(key, text.toWellFormed(), tag)).toBe(true);
        if (!algorithm.async) continue;
        const source = takesParts(algorithm) ? [text] : text;
        await expect(algorithm.async(key, source)).rejects.toThrow(/source must be .*toWellFormed/);
        await expect(algorithm.verifyAsync(key, text, tag)).rejects.toMatchObject({
          name: 'VerificationError',
        });
      }
    });

    test('a hasher that holds half a pair takes only the other half', () => {
      const hasher = algorithm.create(key).update('a\ud83d');
      for (const data of ['b', '\ud83d', '\udc4d\udc4d', Uint8Array.of(1)]) {
        refuses(() => hasher.update(data), TypeError, 'data must be well-formed');
      }
      for (const member of hasher.next ? ['digest', 'next'] : ['digest']) {
        refuses(() => hasher[member](), TypeError, 'toWellFormed()');
      }
      expect(hasher.update('\udc4d').digest('hex')).toBe(expected(utf8('a👍')));

      for (const text of ['a', 'a\ufffd']) {
        const cut = algorithm.create(key).update('a\ud83d');
        expect(cut.verify(expected(utf8(text)))).toBe(false);
        expect(() => cut.update('\udc4d')).toThrow('finished');
      }
    });

    if (algorithm.batch) {
      test('a batch names the string', () => {
        for (const text of ILL_FORMED) {
          const messages = [...Array(1500).fill('é'), text, 'b'];
          refuses(
            () => algorithm.batch(key, messages),
            TypeError,
            `messages[1500]${takesParts(algorithm) ? '[1]' : ''} must be well-formed`,
          );
        }
      });
    }
  },
);

test('a lone surrogate is found at any place, and a true U+FFFD is taken', () => {
  for (const { algorithm, key, expected } of subjects.filter(({ title }) => /^mac /.test(title))) {
    for (let at = 0; at < 70; at++) {
      const around = (middle) => `${'x'.repeat(at)}${middle}${'\xef\xbf\xbd'.slice(at % 4)}`;
      expect(() => algorithm(key, around('\udc00'))).toThrow('lone surrogate');
      expect(() => algorithm.batch(key, ['abc', around('\ud800')])).toThrow('messages[1]');
      expect(algorithm(key, around('\ufffd'), 'hex')).toBe(expected(utf8(around('\ufffd'))));
    }
  }
});
