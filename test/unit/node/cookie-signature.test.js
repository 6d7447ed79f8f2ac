// `sign` and `unsign` of `brwhash/compat`, beside the original.
import { createSecretKey } from 'node:crypto';
import { sign, unsign } from 'brwhash/compat';
import original from 'cookie-signature';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf, refuses } from '../../support/errors.js';

const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...'.=a'), fc.string({ unit: 'grapheme', maxLength: 1 })),
});
const bytes = fc.uint8Array({ minLength: 1, maxLength: 200, min: 1, size: 'max' });
const secrets = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  bytes.map((each) => Buffer.from(each)),
  bytes.map((each) => createSecretKey(each)),
);

test('cookies are those of cookie-signature, and so are the verdicts on edited ones', () => {
  const edit = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', '.', '=', '-', 'A', 'é'));
  const property = fc.property(text, secrets, edit, (value, secret, [back, removed, inserted]) => {
    const cookie = original.sign(value, secret);
    expect([sign(value, secret), unsign(cookie, secret)]).toEqual([cookie, value]);
    const at = cookie.length - (back % (cookie.length + 1));
    const edited = cookie.slice(0, at) + inserted + cookie.slice(at + removed);
    for (const input of [edited, `${cookie}=`, cookie.slice(-43), value])
      expect(unsign(input, secret)).toBe(original.unsign(input, secret));
  });
  fc.assert(property, { seed: 43, numRuns: 1000 });
});

test.each([
  ...[undefined, null, 7, Buffer.from('a')].map((value) => [value, 'secret']),
  ...[undefined, null, 7, {}, ['secret']].map((secret) => ['a', secret]),
])('%o under %o is a TypeError in both', (value, secret) => {
  for (const [name, ours] of Object.entries({ sign, unsign })) {
    expect(errorOf(() => original[name](value, secret)).name).toBe('TypeError');
    refuses(() => ours(value, secret), TypeError, `${name}: `);
  }
});

test.each(['', Buffer.alloc(0), Buffer.alloc(32), createSecretKey(Buffer.alloc(0))])(
  'a secret that is empty, or the same as that, is refused (%#)',
  (secret) => {
    for (const call of [sign, unsign])
      expect(errorOf(() => call('a', secret)).code).toBe('ERR_BRWHASH_KEY');
  },
);

test('a lone surrogate does not pass for U+FFFD', () => {
  expect(unsign(sign('\ufffd', 'secret').replace('\ufffd', '\ud800'), 'secret')).toBe(false);
  refuses(() => sign('\ud800', 'secret'), TypeError, 'lone surrogate');
});
