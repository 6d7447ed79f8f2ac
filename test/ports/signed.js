// What JavaScript signs for the ports to verify.
import { hkdfSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decbrwhash1305, mac, macFields } from 'brwhash';
import { keyring } from 'brwhash/tokens';
import { hex, pattern } from '../support/bytes.js';
import { temporaryFolder } from '../support/process.js';
import { randomFrom } from '../support/random.js';
import tokenVectors from '../vectors/tokens.json';

const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);

/** Every length up to five groups, and those around a block, a row and a group at each tree. */
function lengths() {
  const trees = range(11, 10).flatMap((k) => (k < 18 ? [2 ** k, 3 * 2 ** k] : [2 ** k]));
  const near = [-256, -255, -65, -64, -63, -17, -16, -15, -1, 0, 1, 15, 16, 17, 63, 64, 65, 193];
  const around = (at) => (at < 2 ** 16 ? near : [-64, -63, -1, 0, 1]).map((step) => at + step);
  return [...new Set([...range(1300), ...trees.flatMap(around)])];
}

/** Cases in the form of test/vectors, by algorithm. The `lcg` of each starts at `seed` + length. */
export function randomVectors() {
  const { below, pick } = randomFrom(26);
  const sizes = lengths();
  const casesOf = (algorithm, shapes) =>
    shapes.flatMap((shape) =>
      ['lcg', 'ones'].map((name) => {
        const seed = below(2 ** 30);
        const key = pattern(name, algorithm.keyLength, below(2 ** 30));
        const bytes = (length) => pattern(name, length, seed + length);
        const digest = algorithm(key, shape.parts?.map(bytes) ?? bytes(shape.length), 'hex');
        return { key: hex(key), pattern: name, seed, ...shape, digest };
      }),
    );
  const whole = sizes.map((length) => ({ length }));
  // A field is followed by 8 bytes, so these meet the same boundaries.
  const single = sizes.filter((size) => size >= 8).map((size) => [size - 8]);
  const several = range(200).map(() => range(below(9)).map(() => pick([0, 8, 56, below(700)])));
  const lists = [...single, ...several, range(300), [70_000, 0, 70_000]];
  return {
    mac: casesOf(mac, whole),
    macFields: casesOf(
      macFields,
      lists.map((parts) => ({ parts })),
    ),
    decbrwhash1305: casesOf(decbrwhash1305, whole),
  };
}

/** Writes them into a folder that lasts for the current test. */
export function folderOf(vectors) {
  const folder = temporaryFolder();
  for (const [name, cases] of Object.entries(vectors)) {
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(cases));
  }
  return folder;
}

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Sets a spare bit of the last digit, which a lax decoder ignores. */
const respelled = (digits) => digits.slice(0, -1) + DIGITS[DIGITS.indexOf(digits.at(-1)) + 1];

/** With the right tag, even for what `sign` would refuse. */
export function tokenUnder(secret, purpose, value = '', expiry = '') {
  const key = hkdfSync('sha256', secret, '', `brwhash token 1 ${purpose}`, 32);
  const tag = macFields(key, [value, expiry], 'base64url');
  return `${Buffer.from(value).toString('base64url')}.${expiry}.${tag}`;
}

/** Each has the `value` that JavaScript's own `verify` gives, or null. */
export function tokens(mustBeText) {
  const base = { secret: hex(pattern('lcg', 32)), purpose: 'sessiön', bind: [] };
  const purposeOf = ({ secret, purpose }) => keyring([secret]).for(purpose);
  const sign = (value, options) => purposeOf(base).sign(value, { expiresIn: 9e4, ...options });
  const good = sign('user=7?');
  const [value, expiry, tag] = good.split('.');
  const bound = sign('x', { bind: ['a', ''] });
  const url = purposeOf(base).signUrl('/', { expiresIn: 9e4 }).split('_sig=p')[1];

  const texts = [
    ...['', '>', '>>', '>>>', '???', '🔑\0é', 'v'.repeat(49_000)].map((each) => sign(each)),
    ...[Infinity, 0, 1e9].map((expiresAt) => sign('x', { expiresIn: undefined, expiresAt })),
    ...['', '.', '..', `${good}.`, `${good}\n`, ` ${good}`, `${good}==`, good.slice(0, -1), bound],
    ...[respelled(value), `${value}==`, value.slice(0, -1), `é${value}`, `\n${value}`].map(
      (each) => `${each}.${expiry}.${tag}`,
    ),
    ...['', `0${expiry}`, `+${expiry}`, `${expiry}0`, '9'.repeat(5000)].map(
      (each) => `${value}.${each}.${tag}`,
    ),
    ...[respelled(tag), '', 'A'.repeat(22), `${tag}AA`].map((each) => `${value}.${expiry}.${each}`),
    ...[
      ...['9'.repeat(15), '9'.repeat(16), `0${expiry}`, `+${expiry}`, '9e9'].map((each) => [
        'x',
        each,
      ]),
      ['v'.repeat(49_134)],
      ['v'.repeat(49_135)],
      ...(mustBeText ? [[Uint8Array.of(0xff)]] : []),
    ].map((fields) => tokenUnder(base.secret, base.purpose, ...fields)),
    sign('???').replace('_', '/'),
    `${Buffer.from('/?').toString('base64url')}.url${url}`,
  ];
  return [
    ...tokenVectors,
    ...[good, ...texts].map((token) => ({ ...base, token })),
    ...[['a', ''], ['a'], ['', 'a']].map((bind) => ({ ...base, token: bound, bind })),
    { ...base, token: good, purpose: 'other' },
    { ...base, token: good, secret: base.secret.toUpperCase() },
  ].map((each) => ({
    ...each,
    value: purposeOf(each).verify(each.token, { bind: each.bind })?.value ?? null,
  }));
}
