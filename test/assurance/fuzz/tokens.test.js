// The parsers of tokens and signed URLs, on what lies near a good one.
import { keyring } from 'brwhash/tokens';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SLOW } from '../support.js';
import { fuzz, mutated } from './fuzz.js';

const purpose = keyring(['s'.repeat(32)]).for('fuzz');
const now = 0;
const times = fc.oneof(fc.constant(Infinity), fc.integer({ min: 1 }));
const withEdits = (good, likely) =>
  good.chain((text) => fc.tuple(fc.constant(text), mutated(fc.constant(text), likely)));

test.for([
  ['verifies', purpose.sign, purpose.verify],
  ['opens', purpose.seal, purpose.open],
])('a token %s in its own spelling, and in no other', SLOW, async ([, make, read]) => {
  const good = fc
    .tuple(
      fc.string({
        unit: fc.oneof(
          fc.constantFrom(...'a>?~\ufeff'),
          fc.string({ unit: 'binary', maxLength: 1 }),
        ),
      }),
      times,
    )
    .map(([value, expiresAt]) => make(value, { expiresAt }));
  const property = fc.property(
    withEdits(good, [...'.=+/-_ 0AQgw\n\0\ud800', '==', '%2E']),
    ([token, edited]) => {
      expect(read(edited, { now }) !== null).toBe(edited === token);
    },
  );
  await fuzz('tokens', 5000, property);
});

/** What a server can tell of a URL. Bytes beyond ASCII are kept apart by their escapes. */
function meaningOf(text) {
  if (!text.isWellFormed()) return undefined;
  const whole = text.startsWith('/') ? `http://a${text}` : text;
  if (!URL.canParse(whole)) return undefined;
  const { pathname, search } = new URL(whole);
  const asLatin1 = search.replace(/%[89a-f][\da-f]/gi, (found) =>
    encodeURIComponent(String.fromCharCode(`0x${found.slice(1)}`)),
  );
  return JSON.stringify([
    pathname.replaceAll('|', '%7C').replaceAll('^', '%5E'),
    ...new URLSearchParams(asLatin1),
  ]);
}

test(
  'a URL verifies only if its path and parameters are those that were signed',
  SLOW,
  async () => {
    const LIKELY = [
      ...'/\\?&=#+ .a|^é\t',
      '%20',
      '%2F',
      '%26',
      '%3d',
      '%61',
      '%FE',
      '%ff',
      '%',
      '..',
      '&_sig=',
    ];
    const good = fc
      .tuple(
        fc.constantFrom('/', 'https://example.com/'),
        fc.string({ unit: fc.constantFrom(...LIKELY.slice(0, -1)) }),
        times,
      )
      .filter(([, rest]) => !/\/\.+[^./]/.test(`/${rest}`)) // Node 20 may not resolve what follows.
      .map(([start, rest, expiresAt]) => purpose.signUrl(start + rest, { expiresAt }));
    const property = fc.property(withEdits(good, LIKELY), ([url, edited]) => {
      expect(purpose.verifyUrl(url, { now })).not.toBeNull();
      if (purpose.verifyUrl(edited, { now })) expect(meaningOf(edited)).toBe(meaningOf(url));
    });
    await fuzz('signed URLs', 5000, property);
  },
);
