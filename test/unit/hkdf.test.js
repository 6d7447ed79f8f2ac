import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { fromHex, hkdfSha256 } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import { loadCopies } from '../support/hosts.js';
import published from '../vectors/rfc5869.json';

const nodeCrypto = globalThis.process?.getBuiltinModule?.('node:crypto');

/** Each is computed once, for all the back ends. */
const fromNoble = {};

describe.each(loadCopies().map((copy) => [copy.backend().name, copy]))('on %s', (_, copy) => {
  test.each(published)('RFC 5869, section $section', (item) => {
    const [secret, salt, info] = [item.secret, item.salt, item.info].map(fromHex);
    expect(hex(copy.hkdfSha256(secret, { salt, info, length: item.key.length / 2 }))).toBe(
      item.key,
    );
  });

  test.each([
    [256, sha256],
    [384, sha384],
    [512, sha512],
  ])('HKDF-SHA-%i agrees with noble and node:crypto', (bits, hash) => {
    const derive = copy[`hkdfSha${bits}`];
    const size = bits / 8;
    const SIZES = [0, 1, 63, 64, 65, 129, 1024, 1025, 5000];
    for (const [i, length] of [
      1,
      31,
      size - 1,
      size,
      size + 1,
      2 * size,
      100,
      1000,
      255 * size,
    ].entries()) {
      for (const [j, infoLength] of SIZES.entries()) {
        const [secret, salt, info] = [
          SIZES[(i + j) % 9] + 1,
          SIZES[(i + 2 * j) % 9],
          infoLength,
        ].map((n, k) => pattern('lcg', n, k));
        const key = derive(secret, { salt: salt.buffer, info: new DataView(info.buffer), length });
        const label = `SHA-${bits}, ${length} bytes, ${infoLength} of info`;
        fromNoble[`${bits} ${i} ${j}`] ??= hex(hkdf(hash, secret, salt, info, length));
        expect([key.constructor, hex(key)], label).toEqual([
          Uint8Array,
          fromNoble[`${bits} ${i} ${j}`],
        ]);
        if (nodeCrypto && infoLength <= 1024) {
          const fromNode = nodeCrypto.hkdfSync(`sha${bits}`, secret, salt, info, length);
          expect(hex(key), label).toBe(hex(new Uint8Array(fromNode)));
        }
      }
    }
    for (const text of ['a', 'é😀', '€'.repeat(341), '€'.repeat(342), 'x'.repeat(9000)]) {
      expect(derive(text, { salt: text, info: text, length: 70 })).toEqual(
        hkdf(hash, utf8(text), utf8(text), utf8(text), 70),
      );
    }
    expect(derive('secret')).toEqual(hkdf(hash, utf8('secret'), undefined, undefined, 32));
    refuses(
      () => derive('secret', { length: 255 * size + 1 }),
      RangeError,
      `from 1 to ${255 * size}`,
    );
  });
});

test.each([
  ['', {}, RangeError, 'secret must not be empty'],
  [new ArrayBuffer(0), {}, RangeError, 'secret must not be empty'],
  [
    undefined,
    {},
    TypeError,
    'secret must be a string, an ArrayBuffer or a view of one, got undefined',
  ],
  ['\ud800', {}, TypeError, 'secret must be well-formed'],
  ['s', { salt: null }, TypeError, 'salt must be a string'],
  ['s', { salt: detached(new Uint8Array(1)) }, TypeError, 'salt is detached'],
  ['s', { info: '\ud800' }, TypeError, 'info must be well-formed'],
  ['s', { length: 0 }, RangeError, 'length must be a whole number'],
  ['s', { length: 1.5 }, RangeError, 'length must be a whole number'],
  ['s', { length: '32' }, TypeError, 'length must be a whole number'],
  [
    's',
    { context: 'a' },
    TypeError,
    'options must be { salt, info, length }, got the option context',
  ],
  ['s', 'salt', TypeError, 'options must be'],
])('bad input %# is refused', (secret, options, Type, text) => {
  refuses(() => hkdfSha256(secret, options), Type, `hkdfSha256: ${text}`);
});

test("an option's getter may detach the secret, or call it again", () => {
  const secret = pattern('lcg', 100);
  const having = (get) => Object.defineProperty({}, 'info', { get });
  expect(
    hkdfSha256(
      secret,
      having(() => hex(hkdfSha256('other'))),
    ),
  ).toEqual(hkdfSha256(secret, { info: hex(hkdfSha256('other')) }));
  refuses(
    () =>
      hkdfSha256(
        secret,
        having(() => void detached(secret)),
      ),
    TypeError,
    'secret is detached',
  );
});
