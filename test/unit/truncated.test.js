import { hmacSha256 } from 'brwhash';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { references } from '../reference/index.js';
import { hex, pattern } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import published from '../vectors/rfc4231.json';

const message = pattern('lcg', 100);
const base64 = (bytes) => btoa(String.fromCharCode(...bytes));

describe.each(backends)('on $name', ({ algorithms }) => {
  test.each(['hmacSha256', 'hmacSha384', 'hmacSha512'])(
    '%s may be cut to any length from 16',
    async (name) => {
      for (let length = 16; length <= algorithms[name].outputLength; length++) {
        const short = algorithms[name].truncated(length);
        const key = pattern('lcg', length % 2 ? 20 : 5000);
        const whole = references[name](key, message);
        const tag = whole.slice(0, length);
        const prepared = short.withKey(key);
        const around = new Uint8Array(length + 8).fill(7);
        expect([
          short(key, message),
          prepared(message, around.subarray(4, -4)).slice(),
          prepared.batch(['', message]).slice(length),
          prepared.create().update(message).clone().digest(),
          await short.async(key, message),
          await prepared.async([message]),
        ]).toStrictEqual(Array(6).fill(tag));
        expect([...around.subarray(0, 4), ...around.subarray(-4)]).toEqual(Array(8).fill(7));

        const url = base64(tag).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
        for (const [encoding, text] of Object.entries({
          hex: hex(tag),
          base64: base64(tag),
          base64url: url,
        })) {
          expect([prepared(message, encoding), ...prepared.batch([message], encoding)]).toEqual([
            text,
            text,
          ]);
          expect(prepared.verify(message, text, encoding)).toBe(true);
          expect(prepared.create().update(message).verify(text, encoding)).toBe(true);
        }
        expect(await prepared.verifyAsync(message, tag)).toBe(true);
        const changed = tag.map((byte, i) => (i === length - 1 ? byte ^ 1 : byte));
        for (const wrong of [changed, tag.subarray(0, -1), Uint8Array.of(...tag, whole[length])]) {
          expect([prepared.verify(message, wrong), prepared.verify(message, hex(wrong))]).toEqual([
            false,
            false,
          ]);
        }
        expect(algorithms[name].verify(key, message, tag)).toBe(length === whole.length);
      }
    },
  );

  test.each(published.filter(({ section }) => section === '4.6'))(
    'RFC 4231, section 4.6, $hash',
    ({ hash, digest }) => {
      expect(
        algorithms[hash].truncated(16)(new Uint8Array(20).fill(12), 'Test With Truncation', 'hex'),
      ).toBe(digest);
    },
  );
});

test('it has the facts and the refusals of an HMAC', () => {
  const short = hmacSha256.truncated(20);
  expect(hmacSha256.truncated(20)).toBe(short);
  expect([short.name, short.kind, short.keyLength, short.outputLength]).toEqual([
    'hmacSha256.truncated(20)',
    'mac',
    32,
    20,
  ]);
  refuses(() => short('', message), RangeError, 'key must not be empty');
  refuses(() => short('k', message, new Uint8Array(32)), RangeError, 'output must be 20 bytes');
  expect(short.verify('k', '\ud800', short('k', '\ufffd'))).toBe(false);
  for (const length of [15, 33, 128, 16.5, Number.NaN]) {
    refuses(
      () => hmacSha256.truncated(length),
      RangeError,
      'length must be a whole number of bytes from 16 to 32',
    );
  }
  refuses(() => hmacSha256.truncated('16'), TypeError, 'length must be');
});
