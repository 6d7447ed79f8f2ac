// The contract asks nothing of a back end that plain JavaScript cannot do.
import { gcm } from '@noble/ciphers/aes.js';
import { mac, VerificationError, xchacha20poly1305 } from 'brwhash';
import { expect, test } from 'vitest';
import { cipher } from '../../../src/api/cipher/members.ts';
import { declare } from '../../../src/api/declare.ts';
import { keyedHash } from '../../../src/api/hash/members.ts';
import { nativeCipher } from '../../../src/backends/native/cipher.ts';
import { viewOf } from '../../../src/encoding/bytes.ts';
import { matchesTag, outputDigest } from '../../../src/encoding/digest.ts';
import { checkText, readBytes } from '../../../src/message.ts';
import { references } from '../../reference/index.js';
import { pattern, utf8 } from '../../support/bytes.js';
import { loadAddon } from '../../support/process.js';
import { routesOf } from '../../support/subjects.js';

/** For `mac`, on the reference. It wipes nothing. A state is the key, and then all of the message so far. */
function plainDriver(declaration) {
  const { name, keyLength, outputLength } = declaration;
  const bytesOf = (data) => {
    if (typeof data !== 'string') return viewOf(readBytes(declaration, data));
    checkText(declaration, data);
    return utf8(data);
  };
  const digestOf = (key, message) => references[name](key.bytes ?? key, bytesOf(message));
  return {
    hash: (key, _, message, output) => outputDigest(digestOf(key, message), output),
    verify: (key, _, message, tag, encoding) => matchesTag(digestOf(key, message), tag, encoding),
    batch(key, messages, digests, at) {
      for (const [i, each] of messages.entries()) {
        digests.set(digestOf(key, each), at + i * outputLength);
      }
    },
    prepare: (key) => ({ bytes: Uint8Array.from(key) }),
    start: (key) => ({ bytes: Uint8Array.from(key.bytes ?? key) }),
    update(state, data) {
      state.bytes = Uint8Array.of(...state.bytes, ...bytesOf(data));
    },
    finish: ({ bytes }) => digestOf(bytes.subarray(0, keyLength), bytes.subarray(keyLength)),
  };
}

const plain = declare({ ...mac, name: 'mac' }, keyedHash, () => ({ loadHash: plainDriver }));
const key = pattern('lcg', 32);

test.each(Object.entries(routesOf(mac, '')))('%s gives the same tag on it', (_, route) => {
  for (const message of ['', 'é😀', pattern('lcg', 300), new DataView(key.buffer, 3)]) {
    expect(route(plain, key, message)).toBe(mac(key, message, 'hex'));
  }
});

test('it verifies, hashes a source and refuses as the others do', async () => {
  const tag = await plain.async(key, new Blob(['hel', 'lo']));
  expect(['hello', 'hullo', '\ud800'].map((text) => plain.verify(key, text, tag))).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => plain.batch(key, ['', 7])).toThrow('mac: messages[1] must be a string');
});

test("a cipher's sizes are those of its declaration", () => {
  const sizes = { keyLength: 16, nonceLength: 32, tagLength: 16, maxPlaintextLength: 100 };
  // It does only what `seal` and `open` of text need.
  const loadCipher = () => ({
    encrypt(key, _, aad, input) {
      const nonce = pattern('lcg', 32);
      return Uint8Array.of(...nonce, ...gcm(key, nonce, utf8(aad)).encrypt(utf8(input)));
    },
    decrypt(key, _, aad, input) {
      try {
        return gcm(key, input.subarray(0, 32), utf8(aad)).decrypt(input.subarray(32));
      } catch {
        return undefined;
      }
    },
  });
  const aes = declare({ name: 'aes', kind: 'aead', ...sizes }, cipher, () => ({ loadCipher }));
  const prepared = aes.withKey(aes.generateKey());
  const sealed = prepared.seal('hello', { aad: 'a' });
  expect(sealed).toHaveLength(32 + 5 + 16);
  expect(prepared.open(sealed, { aad: 'a' })).toEqual(utf8('hello'));
  expect(() => prepared.open(sealed)).toThrow(VerificationError);
  expect(() => aes.seal(key, '')).toThrow('aes: key must be 16 bytes, got 32');
  expect(() => prepared.seal(new Uint8Array(101))).toThrow('must have at most 100 bytes');
});

test("a declaration whose sizes are not those of the table's row is refused", () => {
  const functions = loadAddon().bindCipher('native-portable', 'xchacha20poly1305');
  expect(() => nativeCipher({ ...xchacha20poly1305, nonceLength: 32 }, functions)).toThrow(
    'xchacha20poly1305: nonceLength is declared as 32, but is 24 in C++',
  );
});
