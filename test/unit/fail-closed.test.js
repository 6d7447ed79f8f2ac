// Slips that would otherwise leave data unprotected, while everything still worked.
import { chacha20poly1305, hkdfSha256, hmacSha256, sha256, xchacha20poly1305 } from 'brwhash';
import {
  chunks,
  decryptStream,
  encryptStream,
  openSigned,
  signStream,
  verifyStream,
} from 'brwhash/chunks';
import { keyring } from 'brwhash/tokens';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import { hosts } from '../support/hosts.js';

const [zeros, key] = [new Uint8Array(32), pattern('lcg', 32)];
const ZEROS = 'must not be all zeros';
const sessions = keyring([key]).for('session');

afterEach(() => vi.useRealTimers());

describe.each(hosts.filter(({ algorithms }) => algorithms.mac))('on $name', ({ algorithms }) => {
  test.each(['mac', 'macFields'])('%s refuses a key of zeros, and no other', async (name) => {
    const mac = algorithms[name];
    for (const bytes of ['', 'text', new Uint8Array(300), new Uint8Array(70_000)]) {
      const message = name === 'mac' ? bytes : [bytes];
      for (const call of [
        () => mac(zeros, message),
        () => mac(zeros.buffer, message, 'hex'),
        () => mac.verify(zeros, message, new Uint8Array(16)),
        () => mac.batch(zeros, [message]),
        () => mac.create(zeros),
        () => mac.withKey(zeros),
      ]) {
        refuses(call, RangeError, `${name}: key ${ZEROS}`);
      }
      await expect(mac.async(zeros, message)).rejects.toThrow(ZEROS);
      await expect(mac.verifyAsync(zeros, message, '')).rejects.toThrow(ZEROS);
    }
    for (let i = 0; i < 32; i++) expect(mac.withKey(zeros.with(i, 0x80)).name).toBe(name);
  });
});

test('`seal` and `open` refuse a key of zeros', () => {
  const prepared = xchacha20poly1305.withKey(zeros);
  for (const call of [
    () => xchacha20poly1305.seal(zeros, 'a'),
    () => xchacha20poly1305.open(zeros, new Uint8Array(41)),
    () => prepared.seal('a'),
    () => prepared.open(new Uint8Array(41)),
  ]) {
    refuses(call, RangeError, `xchacha20poly1305: key ${ZEROS}`);
  }
  expect(xchacha20poly1305.seal(zeros.with(31, 1), 'a')).toHaveLength(41);
});

test('the standard primitives take one', () => {
  for (const cipher of [chacha20poly1305, xchacha20poly1305]) {
    const nonce = new Uint8Array(cipher.nonceLength);
    const ciphertext = cipher.encrypt(zeros, nonce, 'a', { aad: undefined });
    expect(cipher.withKey(zeros).decrypt(nonce, ciphertext)).toEqual(utf8('a'));
  }
  expect([hmacSha256(zeros, '').length, hkdfSha256(zeros).length]).toEqual([32, 32]);
});

test.each([
  zeros,
  new ArrayBuffer(64),
  '\0'.repeat(32),
  '0'.repeat(64),
  `${'0'.repeat(64)}\n`,
  `${'A'.repeat(43)}=`,
])('a keyring refuses zeros in any place and form: %#', (secret) => {
  refuses(() => keyring([key, secret]), RangeError, `keyring: secrets[1] ${ZEROS}`);
});

test('streams refuse a key of zeros, and a context that is undefined', async () => {
  const unset = { context: undefined };
  for (const make of [signStream, verifyStream, chunks, encryptStream, decryptStream]) {
    refuses(() => make(zeros), RangeError, `${make.name}: key ${ZEROS}`);
    refuses(() => make(key, unset), TypeError, `${make.name}: context must not be undefined`);
    refuses(() => make(key, { context: null }), TypeError, 'context must be a string or bytes');
  }
  await expect(openSigned(zeros, new Blob([]))).rejects.toThrow(ZEROS);
  await expect(openSigned(key, new Blob([]), unset)).rejects.toThrow('must not be undefined');
});

test('`bind` and the `aad` of `seal` and `open` must not be undefined', () => {
  for (const name of ['sign', 'seal', 'signUrl', 'verify', 'open', 'verifyUrl']) {
    const options = { bind: undefined, ...(name.startsWith('s') && { expiresIn: 1 }) };
    refuses(() => sessions[name]('/', options), TypeError, `${name}: bind must not be undefined`);
  }
  const prepared = xchacha20poly1305.withKey(key);
  for (const name of ['seal', 'open']) {
    const args = [prepared.seal(''), { aad: undefined }];
    refuses(() => xchacha20poly1305[name](key, ...args), TypeError, 'aad must not be undefined');
    refuses(() => prepared[name](...args), TypeError, 'aad must not be undefined');
  }
});

test.each([
  ['0s', 0],
  ['90s', 90],
  ['15m', 900],
  ['2h', 7200],
  ['1000d', 86_400_000],
  [34_560_000, 34_560_000],
  [Infinity, Infinity],
])('expiresIn %j is %d seconds', (expiresIn, seconds) => {
  vi.useFakeTimers({ now: 1_800_000_000_900 });
  const token = sessions.sign('', { expiresIn });
  expect(sessions.verify(token, { now: 0 }).expiresAt).toBe(1_800_000_000 + seconds);
});

test.each([
  [86_400_000, RangeError, 'must be seconds (not milliseconds) up to 400 days'],
  [34_560_001, RangeError, 'must be seconds (not milliseconds) up to 400 days'],
  ['9999999d', RangeError, 'must end before the year 5138'],
  [`${'9'.repeat(400)}s`, RangeError, 'must end before the year 5138'],
  ...['', '900', '15 m', '15M', '1.5h', '-1s', '15ms', '1w', '1h30m', '15m\n'].map((text) => [
    text,
    TypeError,
    "must be a whole number and s, m, h or d, such as '15m'",
  ]),
])('expiresIn %j is refused', (expiresIn, Type, text) => {
  for (const name of ['sign', 'seal', 'signUrl']) {
    refuses(() => sessions[name]('/', { expiresIn }), Type, `${name}: expiresIn ${text}`);
  }
});

test('`update` refuses an encoding other than UTF-8, and is then as it was', () => {
  for (const create of [sha256.create, () => hmacSha256.create(key)]) {
    const hasher = create().update('é', 'utf8').update('é', 'UTF-8');
    for (const encoding of ['hex', 'base64', 'latin1', 'binary', 'ascii', 'utf16le']) {
      refuses(() => hasher.update('6162', encoding), TypeError, "encoding must be 'utf8'");
    }
    // Node's streams pass 'buffer' beside bytes, and `forEach` passes an index.
    ['b'].forEach(hasher.update(utf8('a'), 'buffer').update, hasher);
    expect(hasher.digest('hex')).toBe(create().update('ééab').digest('hex'));
  }
});

test.each([0, 1, 2, 5])('each sealed token of %i bytes ends in a letter or a digit', (length) => {
  const tokens = Array.from({ length: 1000 }, () =>
    sessions.seal('x'.repeat(length), { expiresIn: '1m' }),
  );
  expect(tokens.filter((token) => !/[a-z\d]$/i.test(token) || !sessions.open(token))).toEqual([]);
});
