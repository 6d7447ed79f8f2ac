// The `code` of the main entry point's errors, and `using`.
import * as brwhash from 'brwhash';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { pattern } from '../support/bytes.js';
import { errorOf } from '../support/errors.js';

const key = pattern('lcg', 32);
const zeros = new Uint8Array(32);
const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose');

describe.each(backends)('on $name', ({ algorithms, xchacha20poly1305: cipher }) => {
  const { mac, macFields, hmacSha256, sha256, vechash2l128, hash2l128, poly1305 } = algorithms;
  const masked = brwhash.wegmanCarter(hash2l128);

  function tooManyParts() {
    const hasher = vechash2l128.create(key.subarray(16));
    for (let i = 0; i < 255; i++) hasher.next();
  }

  test.each([
    ['KEY', TypeError, () => mac(undefined, '')],
    ['KEY', TypeError, () => mac('00', '')],
    ['KEY', RangeError, () => mac(key.subarray(1), '')],
    ['KEY', RangeError, () => mac(zeros, '')],
    ['KEY', RangeError, () => macFields.withKey(zeros)],
    ['KEY', RangeError, () => masked.withKey(new Uint8Array(48))],
    ['KEY', RangeError, () => hmacSha256('', '')],
    ['KEY', TypeError, () => hmacSha256.verify('\ud800', '', '')],
    ['KEY', RangeError, () => brwhash.hkdfSha256('')],
    ['KEY', TypeError, () => brwhash.hkdfSha256('\ud800')],
    ['KEY', RangeError, () => cipher.seal(zeros, '')],
    ['ARGUMENT', TypeError, () => mac(key, 7)],
    ['ARGUMENT', TypeError, () => mac(key, 'long enough for the encoder \ud800')],
    ['ARGUMENT', TypeError, () => mac(key, '', 'latin1')],
    ['ARGUMENT', TypeError, () => mac.batch(key, [7])],
    ['ARGUMENT', TypeError, () => mac.create(key).update('00', 'hex')],
    ['ARGUMENT', TypeError, () => macFields(key, 'a')],
    ['ARGUMENT', RangeError, tooManyParts],
    ['ARGUMENT', RangeError, () => sha256.resume(key)],
    ['ARGUMENT', TypeError, () => brwhash.wegmanCarter(mac)],
    ['ARGUMENT', TypeError, () => brwhash.fromHex('zz')],
    ['ARGUMENT', RangeError, () => brwhash.fromBase64('A')],
    ['ARGUMENT', RangeError, () => cipher.encrypt(key, key, '')],
    ['ARGUMENT', TypeError, () => cipher.seal(key, '', { add: '' })],
    ['NOT_AUTHENTIC', brwhash.VerificationError, () => cipher.open(key, new Uint8Array(50))],
  ])('case %# has the code ERR_BRWHASH_%s', (code, Type, action) => {
    const error = errorOf(action);
    expect(error).toBeInstanceOf(Type);
    expect(error.code).toBe(`ERR_BRWHASH_${code}`);
  });

  test.each([
    ['a prepared key', () => mac.withKey(key), (each) => each('')],
    ['a prepared HMAC key', () => hmacSha256.truncated(16).withKey('k'), (each) => each('')],
    [
      "wegmanCarter's key",
      () => masked.withKey(masked.generateKey()),
      (each) => each(key.subarray(8), ''),
    ],
    ['a prepared cipher', () => cipher.withKey(key), (each) => each.seal('')],
    ['a hasher', () => mac.create(key), (each) => each.update('')],
    ['a one-time hasher', () => poly1305.create(key), (each) => each.update('')],
    ['a hasher of fields', () => macFields.create(key), (each) => each.next()],
    ["a SHA-2 hasher's clone", () => sha256.create().clone(), (each) => each.save()],
  ])('`using` destroys %s', (_, make, use) => {
    const made = make();
    use(made);
    made[DISPOSE]();
    expect(errorOf(() => use(made)).code).toBe('ERR_BRWHASH_DESTROYED');
  });
});

describe("the platform's keys get a message that says how to export them", () => {
  const takers = [
    (given) => brwhash.mac(given, ''),
    (given) => brwhash.hmacSha256.withKey(given),
    (given) => brwhash.hkdfSha256(given),
    (given) => brwhash.xchacha20poly1305.seal(given, ''),
  ];

  function expectAdvice(given, advice) {
    for (const take of takers) {
      const { code, message } = errorOf(() => take(given));
      expect([code, message]).toEqual(['ERR_BRWHASH_KEY', expect.stringContaining(advice)]);
    }
  }

  test('a CryptoKey', async () => {
    const hmac = { name: 'HMAC', hash: 'SHA-256' };
    const given = await crypto.subtle.importKey('raw', key, hmac, true, ['sign']);
    expectAdvice(given, "await crypto.subtle.exportKey('raw', key)");
    const exported = await crypto.subtle.exportKey('raw', given);
    expect(brwhash.mac(exported, '')).toEqual(brwhash.mac(key, ''));
  });

  test('a KeyObject', ({ skip }) => {
    const node = globalThis.process?.getBuiltinModule?.('node:crypto');
    skip(!node, 'only Node has one');
    const given = node.createSecretKey(key);
    expectAdvice(given, 'key.export()');
    expect(brwhash.mac(given.export(), '')).toEqual(brwhash.mac(key, ''));
  });
});
