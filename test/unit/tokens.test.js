import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { keyring } from 'brwhash/tokens';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { references } from '../reference/index.js';
import { detached, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import { entryOn, loadCopies } from '../support/hosts.js';
import vectors from '../vectors/tokens.json';

const [NEW, OLD] = ['n'.repeat(32), pattern('lcg', 32)];
const sessions = keyring([NEW]).for('session');
const NEVER = { expiresIn: Infinity };
const CHARACTERS = Array.from({ length: 128 }, (_, i) => String.fromCharCode(i)).concat(
  'é',
  '\ud800',
);

afterEach(() => vi.useRealTimers());

/** The tag of these fields, by the definition. */
function tagOf(...fields) {
  const key = hkdf(sha256, utf8(NEW), undefined, utf8('brwhash token 1 session'), 32);
  const text = btoa(
    String.fromCharCode(
      ...references.macFields(
        key,
        fields.map((each) => (each.buffer ? each : utf8(each))),
      ),
    ),
  );
  return text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

test.each(loadCopies().map((copy) => copy.backend().name))('the vectors hold on %s', (name) => {
  const own = entryOn('tokens', name).keyring;
  for (const { secret, purpose, value, bind, token, ...rest } of vectors) {
    const expiresAt = rest.expiresAt ?? Infinity;
    for (const each of [secret, utf8(secret)].map((form) => own([form]).for(purpose))) {
      expect(each.sign(value, { expiresAt, bind })).toBe(token);
      expect(each.verify(token, { bind: bind.map(utf8), now: 0 })).toEqual({
        value,
        expiresAt,
        stale: false,
      });
    }
  }
});

describe('a token', () => {
  test.each(
    [
      '',
      '.',
      'a.b=c',
      '>>>???',
      '\ufeffé😀',
      '\0',
      'ÿ',
      'é'.repeat(20_000),
      'x'.repeat(49_000),
    ].map((value, i) => [i, value]),
  )('gives back value %i', (_, value) => {
    const token = sessions.sign(value, NEVER);
    expect(token).toMatch(/^[\w-]*\.\.[\w-]{22}$/);
    expect(sessions.verify(token)).toEqual({ value, expiresAt: Infinity, stale: false });
  });

  test('expires at its time', () => {
    vi.useFakeTimers({ now: 1_800_000_000_900 });
    const token = sessions.sign('a', { expiresIn: 60 });
    expect(token).toBe(sessions.sign('a', { expiresAt: 1_800_000_060.9 }));
    vi.setSystemTime(1_800_000_059_999);
    expect(sessions.verify(token).expiresAt).toBe(1_800_000_060);
    vi.setSystemTime(1_800_000_060_000);
    expect(sessions.verify(token)).toBeNull();
    expect(sessions.verify(token, { now: 1_800_000_059 })).not.toBeNull();
    expect(sessions.verify(sessions.sign('a', { expiresAt: 0 }), { now: 0 })).toBeNull();
  });

  test('is good for its own purpose and bound fields alone', () => {
    const token = sessions.sign('a', { ...NEVER, bind: ['b', '\ufffd'] });
    expect(sessions.verify(token, { bind: ['b', '\ufffd'] }).value).toBe('a');
    for (const bind of [
      [],
      ['b'],
      ['b\ufffd', ''],
      ['\ufffd', 'b'],
      ['b', '\ufffd', ''],
      ['b', '\ud800'],
    ]) {
      expect(sessions.verify(token, { bind })).toBeNull();
    }
    expect(keyring([NEW]).for('Session').verify(sessions.sign('a', NEVER))).toBeNull();
  });

  test('outlives a rotation as stale, until its secret is dropped', () => {
    const [before, during] = [[OLD], [NEW, OLD]].map((secrets) => keyring(secrets).for('session'));
    const token = before.sign('a', NEVER);
    expect([before, during, sessions].map((each) => each.verify(token)?.stale)).toEqual([
      false,
      true,
      undefined,
    ]);
    expect(during.sign('a', NEVER)).toBe(sessions.sign('a', NEVER));
  });

  test.each(['a', 'ab', '>>?', 'é'])('of %j verifies after no change to one character', (value) => {
    const token = sessions.sign(value, { expiresAt: 4e9 });
    for (let at = 0; at <= token.length; at++) {
      const edits = ['', ...CHARACTERS].flatMap((put) =>
        [0, 1].map((cut) => token.slice(0, at) + put + token.slice(at + cut)),
      );
      expect(edits.filter((each) => each !== token && sessions.verify(each))).toEqual([]);
    }
  });

  test('has one spelling, even under a right tag', () => {
    expect(sessions.verify(`YQ.4000000000.${tagOf('a', '4000000000')}`)).not.toBeNull();
    for (const expiry of ['04000000000', '4e9', '-1', ' 4000000000', 'url', '9'.repeat(17)]) {
      expect(sessions.verify(`YQ.${expiry}.${tagOf('a', expiry)}`)).toBeNull();
    }
    for (const field of [Uint8Array.of(0xff), '\ufffd', 'ÿ'])
      expect(sessions.verify(`_w..${tagOf(field, '')}`)).toBeNull();
  });

  test('of any other type or length gives null', () => {
    const token = sessions.sign('a', NEVER);
    const throwing = new Proxy({}, { get: expect.unreachable, has: expect.unreachable });
    for (const each of [
      undefined,
      null,
      7,
      Symbol(),
      [token],
      Object(token),
      utf8(token),
      throwing,
      '',
      '..',
      '.'.repeat(2 ** 27),
    ]) {
      expect([sessions.verify(each), sessions.verifyUrl(each)]).toEqual([null, null]);
    }
    const [fits, over] = [49_134, 49_135].map((length) => 'x'.repeat(length));
    expect(sessions.verify(sessions.sign(fits, NEVER)).value).toBe(fits);
    expect(sessions.verify(`${btoa(over).replaceAll('=', '')}..${tagOf(over, '')}`)).toBeNull();
    for (const value of [over, '€'.repeat(65_536), 'x'.repeat(2 ** 27)]) {
      refuses(() => sessions.sign(value, NEVER), RangeError, 'sign: value is too long');
    }
  });
});

test.each(
  [
    [NEW, TypeError, 'secrets must be an array'],
    [[], RangeError, 'secrets must not be empty'],
    [
      [NEW, undefined],
      TypeError,
      'secrets[1] must be a string or bytes, got undefined (is it unset?)',
    ],
    [Array(2 ** 32 - 1), TypeError, 'secrets[0] must be a string or bytes'],
    [[NEW, ''], RangeError, 'secrets[1] must have 32 bytes or more, got 0'],
    [[`${'é'.repeat(15)}a`], RangeError, 'secrets[0] must have 32 bytes or more, got 31'],
    [[new Uint8Array(31)], RangeError, 'secrets[0] must have 32 bytes or more, got 31'],
    [
      [detached(new Uint8Array(32))],
      TypeError,
      'secrets[0] must be a string or bytes, got a detached buffer',
    ],
    [[`${NEW}\ud800`], TypeError, 'secrets[0] must be well-formed'],
  ].map((row, i) => [i, ...row]),
)('bad secrets %i are refused', (_, secrets, Type, text) => {
  refuses(() => keyring(secrets), Type, `keyring: ${text}`);
});

test('a getter that detaches an earlier secret or field makes no empty one of it', () => {
  const spoiling = (first) =>
    Object.defineProperty([first, ''], 1, { get: () => detached(first) && NEW });
  const token = keyring(spoiling(pattern('lcg', 32)))
    .for('a')
    .sign('a', NEVER);
  expect(token).toBe(
    keyring([pattern('lcg', 32)])
      .for('a')
      .sign('a', NEVER),
  );
  expect(() => sessions.sign('a', { ...NEVER, bind: spoiling(pattern('lcg', 32)) })).toThrow(
    'detached',
  );
});

test.each([
  [undefined, TypeError, 'options must have either expiresIn'],
  [{ expiresIn: 1, expiresAt: 1 }, TypeError, 'options must have either'],
  [
    { maxAge: 1 },
    TypeError,
    'options must be { expiresIn, expiresAt, bind }, got the option maxAge',
  ],
  [3600, TypeError, 'options must be'],
  [{ expiresIn: null }, TypeError, 'expiresIn must be seconds'],
  [{ expiresIn: -1 }, RangeError, 'expiresIn must be seconds'],
  [{ expiresIn: Number.NaN }, RangeError, 'expiresIn must be seconds'],
  [{ expiresAt: Date.now() }, RangeError, 'expiresAt must be seconds (not milliseconds)'],
  [{ expiresAt: new Date() }, TypeError, 'expiresAt must be seconds'],
  [{ expiresAt: null }, TypeError, 'expiresAt must be seconds'],
  [{ ...NEVER, bind: 'a' }, TypeError, 'bind must be an array'],
  [{ ...NEVER, bind: ['a', undefined] }, TypeError, 'bind[1] must be a string or bytes'],
  [{ ...NEVER, bind: ['\ud800'] }, TypeError, 'bind[0] must be well-formed'],
])('bad options %# for signing are refused', (options, Type, text) => {
  refuses(() => sessions.sign('a', options), Type, `sign: ${text}`);
  refuses(() => sessions.signUrl('/a', options), Type, `signUrl: ${text}`);
});

test("a program's other mistakes are errors, whatever the token", () => {
  refuses(
    () => sessions.sign({ user: 7 }, NEVER),
    TypeError,
    'sign: value must be a string, got an object',
  );
  refuses(() => sessions.sign('\ud800', NEVER), TypeError, 'value must be well-formed');
  refuses(() => keyring([NEW]).for(), TypeError, 'purpose must be a string');
  for (const verify of [sessions.verify, sessions.verifyUrl]) {
    refuses(() => verify('', { now: Date.now() }), RangeError, 'now must be Unix seconds');
    refuses(() => verify('', { now: Number.NaN }), RangeError, 'now must be');
    refuses(() => verify('', { bind: [undefined] }), TypeError, 'bind[0] must be');
    refuses(() => verify('', NEVER), TypeError, 'got the option expiresIn');
  }
});

test('secrets are copied, and each of the two may be destroyed by itself', () => {
  const secret = utf8(NEW);
  const ring = keyring([secret]);
  secret.fill(0);
  const purpose = ring.for('session');
  ring.destroy();
  expect(() => ring.for('session')).toThrow('destroyed');
  const token = purpose.sign('a', NEVER);
  expect(token).toBe(sessions.sign('a', NEVER));
  purpose.destroy();
  for (const call of [purpose.sign, purpose.verify, purpose.signUrl, purpose.verifyUrl])
    expect(() => call('')).toThrow('destroyed');
});
