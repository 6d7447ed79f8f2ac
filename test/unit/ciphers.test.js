import {
  algorithms,
  chacha20poly1305,
  fromHex,
  VerificationError,
  xchacha20poly1305,
} from 'brwhash';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { cipherReferences } from '../reference/ciphers.js';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { holdsOn } from '../support/cipher-cases.js';
import {
  ciphers,
  expectAgreement,
  expectSame,
  inputFor,
  LENGTHS,
  PATHS,
} from '../support/ciphers.js';
import { sample } from '../support/depth.js';
import { errorOf, refuses } from '../support/errors.js';
import { inNode } from '../support/hosts.js';
import vectors from '../vectors/ciphers.json';

const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 0x80 : byte));

describe.each(ciphers.map((each) => [each.title, each]))('%s', (_, { cipher, key, nonce }) => {
  const { name, keyLength, nonceLength, tagLength, encrypt, decrypt } = cipher;
  const notAuthentic = (action) =>
    refuses(action, VerificationError, `${name}: the data is not authentic`);
  const agrees = (input) =>
    expectAgreement(cipher, { ...input, sealed: cipherReferences[name](input) });

  test('the vectors hold', () => {
    const own = vectors.filter((item) => item.cipher === name);
    expect(own.length).toBeGreaterThan(0);
    expect(own.filter((item) => !holdsOn({ [name]: cipher }, item, fromHex))).toEqual([]);
  });

  test('agrees with its reference at every length and boundary', () => {
    for (const length of sample(LENGTHS, 7)) agrees(inputFor(length, cipher));
  });

  test('agrees with its reference on long aad', () => {
    for (const size of [207, 208, 209, 512, 5001, 65_488, 65_536, 65_537, 140_000]) {
      for (const length of [0, 1, 70_000]) {
        agrees({ ...inputFor(length, cipher), aad: pattern('lcg', size) });
      }
    }
  });

  test('refuses any change to a short message, its aad, its nonce or its key', () => {
    const aad = utf8('to Ann');
    const good = [key, nonce, encrypt(key, nonce, 'pay 10', { aad }), aad];
    for (const [i, bytes] of good.entries()) {
      for (const at of bytes.keys()) {
        const args = good.with(i, flipped(bytes, at));
        notAuthentic(() => decrypt(...args.slice(0, 3), { aad: args[3] }));
      }
    }
    for (const end of good[2].keys()) {
      notAuthentic(() => decrypt(key, nonce, good[2].subarray(0, end), { aad }));
    }
    notAuthentic(() => decrypt(key, nonce, good[2]));
  });

  test.each(PATHS)(
    'a failed decrypt of %i bytes leaves no plaintext, and loses nothing',
    (size) => {
      const plaintext = pattern('lcg', size).map((byte) => byte | 1);
      const sealed = encrypt(key, nonce, plaintext);
      for (const at of [0, size - 1, size + tagLength - 1]) {
        const forged = flipped(sealed, at);
        const output = new Uint8Array(size);
        notAuthentic(() => decrypt(key, nonce, forged, { output }));
        expectSame(output, new Uint8Array(size), 'the output');
        notAuthentic(() => decrypt(key, nonce, forged, { output: forged.subarray(0, size) }));
        expectSame(forged, flipped(sealed, at), 'in place');
      }
      const output = sealed.subarray(0, size);
      notAuthentic(() => decrypt(flipped(key, 0), nonce, sealed, { output }));
      expectSame(decrypt(key, nonce, sealed, { output }), plaintext, 'under the next key');
    },
  );

  test.each(PATHS)('an output of %i bytes may touch the input, but not overlap it', (size) => {
    const memory = new Uint8Array(4 * size + 4 * tagLength);
    const from = (start, length) => memory.subarray(start, start + length);
    const at = size + 2 * tagLength;
    const sealed = encrypt(key, nonce, from(at, size));
    for (const [step, inSize, outSize] of [
      [encrypt, size, size + tagLength],
      [decrypt, size + tagLength, size],
    ]) {
      const into = (shift) => {
        memory.fill(0).set(step === decrypt ? sealed : [], at);
        return step(key, nonce, from(at, inSize), { output: from(at + shift, outSize) });
      };
      for (const shift of [1 - outSize, -1, 1, inSize - 1]) {
        refuses(() => into(shift), RangeError, 'output must start where the input does');
      }
      const expected = step === decrypt ? new Uint8Array(size) : sealed;
      for (const shift of [-outSize, 0, inSize]) expectSame(into(shift), expected, shift);
    }
  });

  test.each(PATHS)('an output of %i bytes may overwrite the key, the nonce and the aad', (size) => {
    const plaintext = pattern('lcg', size);
    const output = pattern('lcg', size + tagLength, 5);
    const parts = () => [keyLength, nonceLength, 50].map((length) => output.subarray(0, length));
    const [ownKey, ownNonce, aad] = parts().map((part) => part.slice());
    const [k, n, a] = parts();
    encrypt(k, n, plaintext, { aad: a, output });
    expectSame(output, encrypt(ownKey, ownNonce, plaintext, { aad }), 'the output');
  });

  test.each(PATHS)('takes %i bytes as text, or in any buffer or view', (size) => {
    const text = 'é😀ab'.repeat(size / 8);
    const sealed = encrypt(key, nonce, utf8(text), { aad: utf8(text) });
    const forms = (bytes) => [
      bytes.slice().buffer,
      new DataView(Uint8Array.from([7, ...bytes]).buffer, 1),
      new Uint32Array(bytes.slice().buffer),
    ];
    for (const data of [text, ...forms(utf8(text))]) {
      expectSame(encrypt(key, nonce, data, { aad: data }), sealed, 'encrypt');
    }
    for (const [i, data] of forms(sealed).entries()) {
      const result = decrypt(forms(key)[i], forms(nonce)[i], data, { aad: text });
      expectSame(result, utf8(text), 'decrypt');
      expect([result.constructor, result.buffer.byteLength]).toEqual([Uint8Array, size]);
    }
  });

  test('a prepared key is a copy, which `destroy` ends', () => {
    const own = key.slice();
    const prepared = cipher.withKey(own);
    own.fill(0);
    const output = new Uint8Array(1 + tagLength);
    expect(prepared.encrypt(nonce, 'a', { aad: 'b', output })).toBe(output);
    expect(output).toEqual(encrypt(key, nonce, 'a', { aad: 'b' }));
    expect(prepared.decrypt(nonce, output, { aad: 'b' })).toEqual(utf8('a'));
    prepared.destroy();
    refuses(() => prepared.encrypt(nonce, 'a'), Error, 'has been destroyed');
    refuses(() => prepared.decrypt(nonce, output), Error, 'has been destroyed');
  });

  test('a bad argument is named', () => {
    const sealed = encrypt(key, nonce, 'abc');
    for (const [call, data, argument, size] of [
      [encrypt, utf8('abc'), 'plaintext', 3 + tagLength],
      [decrypt, sealed, 'ciphertext', 3],
    ]) {
      const bad = (Type, text, ...args) => refuses(() => call(...args), Type, `${name}: ${text}`);
      bad(RangeError, `key must be ${keyLength} bytes, got 5`, key.subarray(0, 5), nonce, data);
      bad(TypeError, `key must be ${keyLength} bytes, got a string`, hex(key), nonce, data);
      const other = new Uint8Array(36 - nonceLength);
      bad(RangeError, `nonce must be ${nonceLength} bytes, got ${other.length}`, key, other, data);
      bad(TypeError, `${argument} must be`, key, nonce, 7);
      bad(TypeError, `${argument} is detached`, key, nonce, detached(data.slice()));
      const option = (Type, text, options) => bad(Type, text, key, nonce, data, options);
      option(TypeError, 'options must be { aad, output }, got a Uint8Array', key);
      option(TypeError, 'options must be { aad, output }, got the option ad', { ad: 'x' });
      option(TypeError, 'aad must be a string, an ArrayBuffer or a view', { aad: null });
      option(TypeError, 'output must be a Uint8Array, got a string', { output: 'hex' });
      option(RangeError, `output must be ${size} bytes, got 4`, { output: new Uint8Array(4) });
      option(TypeError, 'output is detached', { output: detached(new Uint8Array(size)) });
    }
    refuses(() => decrypt(key, nonce, hex(sealed)), TypeError, 'ciphertext must be bytes');
    expect(errorOf(() => encrypt(key, new Uint8Array(36 - nonceLength), '')).message).not.toMatch(
      /hex/,
    );
    expect(errorOf(() => decrypt(key, nonce, sealed, { tag: key })).message).not.toMatch(/Async/);
    refuses(() => cipher.withKey(key.subarray(1)), RangeError, `key must be ${keyLength} bytes`);
  });

  test('a lone surrogate is neither encrypted nor authenticated', () => {
    refuses(() => encrypt(key, nonce, 'a\ud800'), TypeError, 'plaintext must be well-formed');
    refuses(() => encrypt(key, nonce, '', { aad: '\ud800' }), TypeError, 'aad must be well-formed');
    const sealed = encrypt(key, nonce, '', { aad: '\ufffd' });
    notAuthentic(() => decrypt(key, nonce, sealed, { aad: '\ud800' }));
  });
});

describe.each(backends)('seal on $name', ({ xchacha20poly1305: cipher }) => {
  const key = cipher.generateKey();
  const prepared = cipher.withKey(key);

  test.each([0, ...PATHS])('of %i bytes is a new nonce, and then what `encrypt` gives', (size) => {
    const [plaintext, options] = [pattern('lcg', size), { aad: 'row 7' }];
    const both = [cipher.seal(key, plaintext, options), prepared.seal(plaintext, options)];
    expect(both[0].subarray(0, 24)).not.toEqual(both[1].subarray(0, 24));
    for (const sealed of both) {
      const expected = cipher.encrypt(key, sealed.subarray(0, 24), plaintext, options);
      expectSame(sealed.subarray(24), expected, 'seal');
      expectSame(cipher.open(key, sealed.buffer, options), plaintext, 'open');
      expectSame(prepared.open(sealed, options), plaintext, 'open');
    }
  });

  test('is not opened if it is changed or cut, or without its aad', () => {
    const sealed = prepared.seal('pay 10', { aad: 'a' });
    for (const at of sealed.keys()) {
      for (const bad of [flipped(sealed, at), sealed.subarray(0, at)]) {
        expect(errorOf(() => prepared.open(bad, { aad: 'a' }))).toBeInstanceOf(VerificationError);
      }
    }
    expect(errorOf(() => prepared.open(sealed))).toBeInstanceOf(VerificationError);
    refuses(() => prepared.open(hex(sealed)), TypeError, 'sealed must be bytes, got a string');
    refuses(() => prepared.seal('', { output: sealed }), TypeError, 'options must be { aad }');
  });
});

test('the ciphers have their sizes, and only the long nonce may be random', () => {
  for (const [cipher, nonceLength] of [
    [chacha20poly1305, 12],
    [xchacha20poly1305, 24],
  ]) {
    for (const each of [cipher, cipher.withKey(cipher.generateKey())]) {
      expect(each).toMatchObject({ kind: 'aead', keyLength: 32, nonceLength, tagLength: 16 });
      expect('seal' in each).toBe(nonceLength === 24);
    }
    expect(cipher.generateKey('hex')).toMatch(/^[\da-f]{64}$/);
    expect(algorithms).not.toHaveProperty(cipher.name);
  }
});

if (!inNode) {
  test("WebCrypto's ChaCha20-Poly1305 agrees", async ({ skip }) => {
    const name = 'ChaCha20-Poly1305';
    const keyOf = (bytes) => crypto.subtle.importKey('raw-secret', bytes, name, false, ['encrypt']);
    await keyOf(new Uint8Array(32)).catch((error) => {
      skip(error.name === 'NotSupportedError', 'this Chromium lacks it');
      throw error;
    });
    for (const length of sample(LENGTHS, 7)) {
      const input = inputFor(length, chacha20poly1305);
      const how = { name, iv: input.nonce, additionalData: input.aad };
      const sealed = await crypto.subtle.encrypt(how, await keyOf(input.key), input.plaintext);
      expectAgreement(chacha20poly1305, { ...input, sealed: new Uint8Array(sealed) });
    }
  });
}
