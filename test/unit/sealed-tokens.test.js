import { xchacha20poly1305 as noble } from '@noble/ciphers/chacha.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { fromBase64, fromHex } from 'brwhash';
import { keyring } from 'brwhash/tokens';
import { afterEach, expect, test, vi } from 'vitest';
import { pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import { entryOn, loadCopies } from '../support/hosts.js';
import vectors from '../vectors/sealed-tokens.json';

const [NEW, OLD] = ['n'.repeat(32), pattern('lcg', 32)];
const sessions = keyring([NEW]).for('session');
const NEVER = { expiresIn: Infinity };

afterEach(() => vi.restoreAllMocks());

function toBase64url(bytes) {
  const digits = btoa(String.fromCharCode(...bytes));
  return digits.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** By the definition, the token that has the expiry and the nonce of the given one. */
function underNonceOf(token, secret, purpose, value, bind) {
  const [expiry, payload] = token.split('.');
  const key = hkdf(sha256, utf8(secret), undefined, utf8(`brwhash sealed token 1 ${purpose}`), 32);
  const nonce = fromBase64(payload).subarray(0, 24);
  const aad = [expiry, ...bind]
    .map(utf8)
    .flatMap((field) => [
      ...field,
      ...new Uint8Array(BigUint64Array.of(BigInt(field.length)).buffer),
    ]);
  return `${expiry}.${toBase64url([...nonce, ...noble(key, nonce, Uint8Array.from(aad)).encrypt(utf8(value))])}`;
}

test.each(loadCopies().map((copy) => copy.backend().name))('the vectors hold on %s', (name) => {
  const own = entryOn('tokens', name).keyring;
  for (const { secret, purpose, value, bind, nonce, token, ...rest } of vectors) {
    const expiresAt = rest.expiresAt ?? Infinity;
    const each = own([secret]).for(purpose);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
      array.set(fromHex(nonce));
      return array;
    });
    const made = each.seal(value, { expiresAt, bind });
    // The addon draws its nonces itself, so there the vector's key stream is exchanged for another.
    expect(made).toBe(
      name.startsWith('native') ? underNonceOf(made, secret, purpose, value, bind) : token,
    );
    expect(underNonceOf(token, secret, purpose, value, bind)).toBe(token);
    const opened = each.open(token, { bind: bind.map(utf8), now: 0 });
    expect(opened).toEqual({ value, expiresAt, stale: false });
  }
});

const VALUES = ['', '.', '\ufeffé😀', '\0', 'é'.repeat(20_000), 'x'.repeat(49_000)];

test.each(VALUES.map((value, i) => [i, value]))('value %i comes back', (_, value) => {
  const token = sessions.seal(value, NEVER);
  expect(token).toMatch(/^\.[\w-]+$/);
  expect(sessions.seal(value, NEVER)).not.toBe(token);
  expect(sessions.open(token)).toEqual({ value, expiresAt: Infinity, stale: false });
});

test('it expires at its time, which cannot be changed', () => {
  const token = sessions.seal('a', { expiresAt: 100 });
  expect(sessions.open(token, { now: 99.9 }).expiresAt).toBe(100);
  expect([sessions.open(token, { now: 100 }), sessions.open(token)]).toEqual([null, null]);
  for (const expiry of ['101', '0100', '']) {
    expect(sessions.open(token.replace('100.', `${expiry}.`), { now: 0 })).toBeNull();
  }
});

test('it opens with its own bound fields alone', () => {
  const token = sessions.seal('a', { ...NEVER, bind: ['ab', '\ufffd'] });
  expect(sessions.open(token, { bind: [utf8('ab').buffer, '\ufffd'] }).value).toBe('a');
  for (const bind of [[], ['ab'], ['a', 'b\ufffd'], ['ab', '\ufffd', ''], ['ab', '\ud800']]) {
    expect(sessions.open(token, { bind })).toBeNull();
  }
});

test.each([0, 255, 256, 1000, 70_000])(
  'a bound field of %i bytes is encoded by the definition',
  (length) => {
    const bind = ['b'.repeat(length), 'é'];
    const token = sessions.seal('a', { expiresAt: 100, bind });
    expect(token).toBe(underNonceOf(token, NEW, 'session', 'a', bind));
    expect(sessions.open(token, { bind: bind.map(utf8), now: 0 }).value).toBe('a');
  },
);

test('an older secret opens it as stale, and no other secret or purpose does', () => {
  const token = keyring([OLD]).for('session').seal('a', NEVER);
  const rotated = keyring([NEW, OLD]).for('session');
  expect(rotated.open(token)).toEqual({ value: 'a', expiresAt: Infinity, stale: true });
  expect(sessions.open(rotated.seal('a', NEVER)).stale).toBe(false);
  expect([sessions.open(token), keyring([OLD]).for('reset').open(token)]).toEqual([null, null]);
});

test('a sealed token and a signed one are never taken for each other', () => {
  const [signed, sealed] = [sessions.sign('', NEVER), sessions.seal('', NEVER)];
  expect([sessions.open(signed), sessions.open(signed.slice(1))]).toEqual([null, null]);
  expect([sessions.verify(sealed), sessions.verify(`.${sealed}`)]).toEqual([null, null]);
});

/** By the definition, with no expiry, under the key that this `info` gives. */
function sealedUnder(info, value) {
  const key = hkdf(sha256, utf8(NEW), undefined, utf8(info), 32);
  const nonce = new Uint8Array(24);
  const bytes = [...nonce, ...noble(key, nonce, new Uint8Array(8)).encrypt(value)];
  return `.${toBase64url(bytes)}`;
}

test("neither the signed tokens' key nor bytes that are not UTF-8 will do", () => {
  const own = 'brwhash sealed token 1 session';
  expect(sessions.open(sealedUnder(own, utf8('a'))).value).toBe('a');
  expect(sessions.open(sealedUnder('brwhash token 1 session', utf8('a')))).toBeNull();
  expect(sessions.open(sealedUnder(own, Uint8Array.of(0xff)))).toBeNull();
});

test('`open` gives null for anything else, and never throws', () => {
  const token = sessions.seal('abc', NEVER);
  const cut = Array.from(token, (_, end) => token.slice(0, end));
  const respelt = [`${token}==`, ` ${token}`, `${token}\n`, `${token}.`, `.${'A'.repeat(70_000)}`];
  const others = [undefined, null, 7, {}, [token], fromBase64(token.slice(1))];
  for (const bad of [...cut, ...respelt, ...others]) expect(sessions.open(bad)).toBeNull();
});

test('a bad argument is named, and a destroyed purpose throws', () => {
  refuses(() => sessions.seal(7, NEVER), TypeError, 'seal: value must be a string');
  refuses(() => sessions.seal('\ud800', NEVER), TypeError, 'seal: value must be well-formed');
  refuses(() => sessions.seal('a'), TypeError, 'seal: options must have either expiresIn');
  refuses(() => sessions.seal('x'.repeat(49_200), NEVER), RangeError, 'seal: value is too long');
  refuses(() => sessions.open('', { bind: [undefined] }), TypeError, 'open: bind[0] must be');
  const ended = keyring([NEW]).for('session');
  ended.destroy();
  refuses(() => ended.seal('a', NEVER), Error, 'destroyed');
  refuses(() => ended.open(''), Error, 'destroyed');
});
