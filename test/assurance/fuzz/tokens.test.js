// The parsers of tokens and signed URLs, on what lies near a good one.
import { hkdfSha256, macFields } from 'brwhash';
import { keyring } from 'brwhash/tokens';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf } from '../../reference/url.js';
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
  // Random edits seldom change only the unused bits of a last digit.
  for (const token of ['a', 'ab', 'abc'].map((value) => make(value, { expiresAt: 9 }))) {
    for (let at = 0; at < token.length; at++) {
      const next = String.fromCharCode(token.charCodeAt(at) + 1);
      expect(read(token.slice(0, at) + next + token.slice(at + 1), { now })).toBeNull();
    }
  }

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
function meaningOf(text, hasOrigin) {
  const { protocol, host, pathname, search } = new URL(
    text.startsWith('/') ? `http://a${text}` : text,
  );
  const asLatin1 = search.replace(/%[89a-f][\da-f]/gi, (found) =>
    encodeURIComponent(String.fromCharCode(`0x${found.slice(1)}`)),
  );
  const parameters = new URLSearchParams(asLatin1);
  parameters.sort();
  const path = pathname.replace(/%(5[bde]|7[ce]|2[1789a])/gi, decodeURIComponent);
  return JSON.stringify([
    hasOrigin && [protocol.replace('https', 'http'), host.replace(/:(80|443)$/, '')],
    path.replace(/%[\da-f]{2}/gi, (found) => found.toUpperCase()),
    ...parameters,
  ]);
}

const LIKELY = [
  ...'/\\?&=+ .ab|^[]~!é\t%',
  ...'20 2F 26 3d 5D 61 2e FE ff C3 A9 E0 A0 ED 9F F0 90 F4 8F 80 BF C0'
    .split(' ')
    .map((byte) => `%${byte}`),
  '..',
];

const urls = fc
  .tuple(
    fc.constantFrom('/', '/?', 'https://example.com/'),
    fc.string({ unit: fc.constantFrom(...LIKELY), maxLength: 24 }),
  )
  .map((parts) => parts.join(''))
  .filter((url) => !/\/(\.|%2e|\t)+[^./]/i.test(url.replaceAll('\\', '/'))); // Node 20 may not resolve what follows.

test(
  'a URL verifies only if its host, path and parameters are those that were signed',
  SLOW,
  async () => {
    const good = fc
      .tuple(urls, times)
      .map(([url, expiresAt]) => purpose.signUrl(url, { expiresAt }));
    const property = fc.property(withEdits(good, [...LIKELY, '#', '&_sig=']), ([url, edited]) => {
      expect(purpose.verifyUrl(url, { now })).not.toBeNull();
      if (purpose.verifyUrl(edited, { now }) === null) return;
      const hasOrigin = !url.startsWith('/');
      expect(meaningOf(edited, hasOrigin)).toBe(meaningOf(url, hasOrigin));
    });
    await fuzz('signed URLs', 5000, property);
  },
);

test("a link's tag covers the form that its version defines", SLOW, async () => {
  const key = hkdfSha256('s'.repeat(32), { info: 'brwhash token 1 fuzz' });
  const tagOf = (link, version, label) =>
    macFields(key, [formOf(link, version), label], 'base64url');
  const property = fc.property(urls, (url) => {
    const link = purpose.signUrl(url, { expiresAt: Infinity });
    expect(link.slice(-22)).toBe(tagOf(link, 2, 'url2.'));

    const old = new URL(url.startsWith('/') ? `http://a${url}` : url);
    old.search = `${old.search || '?'}${old.search && '&'}_sig=.`;
    expect(purpose.verifyUrl(old.href + tagOf(old.href, 1, 'url'))).not.toBeNull();
  });
  await fuzz('canonical forms', 5000, property);
});
