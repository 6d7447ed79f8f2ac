// `brwhash/compat` beside noble 2 and the AWS SDK's class, and inside them.
import { chacha20poly1305, xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { managedNonce } from '@noble/ciphers/utils.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { pbkdf2, pbkdf2Async } from '@noble/hashes/pbkdf2.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { Sha256 } from '@smithy/core/checksum';
import { SignatureV4 } from '@smithy/signature-v4';
import { VerificationError } from 'brwhash';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { errorOf, refuses } from '../support/errors.js';
import { entryOn, loadCopies } from '../support/hosts.js';

const ciphers = { chacha20poly1305, xchacha20poly1305 };
const hashes = { sha256, sha384, sha512 };
const compat = await import('brwhash/compat');

const holds = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 43, numRuns: 40 });
const bytesUpTo = (most) =>
  fc.tuple(fc.nat(most), fc.nat(999)).map((each) => pattern('lcg', ...each));
const bytes = fc.oneof(bytesUpTo(70), bytesUpTo(300), bytesUpTo(5000));
const key = pattern('lcg', 32);

/** The result, or `'throws'`. In Node, the SDK's second digest of an HMAC is empty, and elsewhere it throws. */
async function outcome(action) {
  try {
    const result = await action();
    return ArrayBuffer.isView(result) ? hex(result) || 'throws' : 'returns';
  } catch {
    return 'throws';
  }
}

async function signedWith(sha256, body) {
  const credentials = { accessKeyId: 'AKIDMADEUP', secretAccessKey: 'made up' };
  const signer = new SignatureV4({ credentials, region: 'eu-west-1', service: 's3', sha256 });
  const request = {
    method: 'PUT',
    protocol: 'https:',
    hostname: 'example.com',
    path: '/é',
    headers: {},
    body,
  };
  const signingDate = new Date(0);
  const { headers } = await signer.sign(request, { signingDate });
  return [headers, (await signer.presign(request, { signingDate })).query];
}

describe.each(loadCopies().map((copy) => copy.backend().name))('on %s', (backend) => {
  const ours = entryOn('compat', backend);

  describe.each(['sha256', 'sha384', 'sha512'])('%s', (name) => {
    const both = (use) => [ours[name], hashes[name]].map(use);

    test("gives noble's results, alone and as an argument", () =>
      holds(bytes, bytes, bytes, fc.integer({ min: 1, max: 200 }), async (a, b, c, length) => {
        const [got, expected] = both((hash) => {
          const prepared = hmac.create(hash, a).update(b);
          return [
            ...[hash(a), hmac(hash, a, b), prepared.clone().update(c).digest(), prepared.digest()],
            ...[hkdf(hash, a, b, c, length), pbkdf2(hash, a, b, { c: 3, dkLen: length })],
          ].map(hex);
        });
        expect(got).toEqual(expected);
      }));

    const CALLS = {
      update: (all, i, _, data) => all[i].update(data),
      digest: (all, i) => all[i].digest(),
      digestInto(all, i, _, data) {
        const output = data.slice();
        all[i].digestInto(output);
        all[i].destroy();
        return output;
      },
      destroy: (all, i) => all[i].destroy(),
      clone: (all, i, j) => (all[j] = all[i].clone()),
      _cloneInto: (all, i, j) => all[i]._cloneInto(all[j]),
    };
    const names = fc.constantFrom('update', 'update', 'update', ...Object.keys(CALLS));
    const steps = fc.array(fc.tuple(names, fc.nat(2), fc.nat(2), bytes), { size: 'medium' });

    test("any calls of its hashers return and throw as noble's do", () =>
      holds(steps, async (calls) => {
        const pair = both((hash) => [0, 1, 2].map(() => hash.create()));
        for (const [call, ...args] of [...calls, ['digest', 0], ['digest', 1], ['digest', 2]]) {
          const [got, expected] = pair.map((all) => outcome(() => CALLS[call](all, ...args)));
          expect(await got, call).toBe(await expected);
        }
      }));
  });

  test.each(['chacha20poly1305', 'xchacha20poly1305'])("%s gives noble's results", (name) => {
    const nonce = pattern('lcg', ours[name].nonceLength, 5);
    return holds(bytes, fc.option(bytes, { nil: undefined }), fc.nat(40), async (data, aad, at) => {
      const keyed = () => ours[name](key, nonce, aad);
      const expected = ciphers[name](key, nonce, aad).encrypt(data);
      expect([keyed().encrypt(data), keyed().decrypt(expected)].map(hex)).toEqual(
        [expected, data].map(hex),
      );

      // The input is at 20 in an array, and the output anywhere near it.
      const array = new Uint8Array(data.length + 80);
      const view = (start, { length }) => array.subarray(start, start + length);
      array.set(data, 20);
      expect(hex(keyed().encrypt(view(20, data), view(at, expected)))).toBe(hex(expected));
      keyed().decrypt(view(at, expected), view(20, data));
      expect(hex(view(20, data))).toBe(hex(data));

      expected[at % expected.length] ^= 1;
      expect(errorOf(() => keyed().decrypt(expected))).toBeInstanceOf(VerificationError);
    });
  });

  test("any calls of Sha256 return and throw as the SDK's do", () => {
    const secret = fc.oneof(fc.constantFrom(undefined, '', 'é', new Uint8Array(0)), bytes);
    const call = fc.constantFrom('update', 'update', 'update', 'digest', 'reset');
    const steps = fc.array(fc.tuple(call, fc.oneof(bytes, bytesUpTo(40_000))), { minLength: 3 });
    return holds(secret, steps, async (given, calls) => {
      // WebCrypto refuses an empty key, which is the same as a zero.
      const theirs = new Sha256(given?.byteLength === 0 ? Uint8Array.of(0) : given);
      const pair = [new ours.Sha256(given), theirs];
      for (const [method, data] of [...calls, ['digest']]) {
        const [got, expected] = pair.map((each) => outcome(() => each[method](data)));
        data?.fill(0);
        expect(await got, method).toBe(await expected);
      }
    });
  });

  test.each([undefined, '', 'é', 3000, 100_000])(
    "SigV4 signs a body of %j as with the SDK's class",
    async (size) => {
      const body = typeof size === 'number' ? pattern('lcg', size) : size;
      expect(await signedWith(ours.Sha256, body)).toEqual(await signedWith(Sha256, body));
    },
  );

  test('Sha256 hands a long body to WebCrypto only in place of WebAssembly', async () => {
    const spy = vi.spyOn(crypto.subtle, 'digest');
    const [body, hasher] = [pattern('lcg', 60_000), new ours.Sha256()];
    for (const range of [[0, 1000], [1000, 30_000], [30_000]])
      hasher.update(body.subarray(...range));
    expect(hex(await hasher.digest())).toBe(hex(hashes.sha256(body)));
    expect(spy).toHaveBeenCalledTimes(backend.startsWith('wasm') ? 1 : 0);
    spy.mockRestore();
  });
});

test("the members are noble's", () => {
  for (const name of ['sha256', 'sha384', 'sha512'])
    expect({ ...compat[name], create: 0 }).toEqual({ ...hashes[name], create: 0 });
  for (const name of ['chacha20poly1305', 'xchacha20poly1305'])
    expect({ ...compat[name] }).toEqual({ ...ciphers[name] });
});

test("noble's other helpers take ours", async () => {
  const [ours, theirs] = [compat, ciphers].map((each) => managedNonce(each.xchacha20poly1305)(key));
  expect(hex(theirs.decrypt(ours.encrypt(ours.decrypt(theirs.encrypt(key)))))).toBe(hex(key));
  const derive = (hash) => pbkdf2Async(hash, 'password', 'salt', { c: 2000, asyncTick: 1 });
  expect(await Promise.all([compat.sha256, compat.sha512].map(derive))).toEqual(
    await Promise.all([hashes.sha256, hashes.sha512].map(derive)),
  );
});

const NOT_BYTES = [undefined, null, 7, [1], {}, new ArrayBuffer(32), new Uint16Array(16)];

test.each(NOT_BYTES.map((value) => [value]))('a hash refuses %o, as noble does', (value) => {
  for (const use of [
    (hash) => hash(value),
    (hash) => hash.create().update(value),
    (hash) => hash.create().digestInto(value),
  ]) {
    expect(errorOf(() => use(hashes.sha256))).toBeInstanceOf(TypeError);
    refuses(() => use(compat.sha256), TypeError, 'Uint8Array');
  }
});

test('a detached array is not hashed as an empty one', () => {
  const data = new Uint8Array(8);
  structuredClone(data, { transfer: [data.buffer] });
  refuses(() => compat.sha256.create().update(data), TypeError, 'detached');
  refuses(() => new compat.Sha256().update(data), TypeError, 'detached');
});

test('a cipher refuses what noble does, with an error of the same class', () => {
  const nonce = new Uint8Array(12);
  const mistakes = [
    ...[...NOT_BYTES, 'a'.repeat(32)].flatMap((value) => [
      (cipher) => cipher(value, nonce),
      (cipher) => cipher(key, value),
      (cipher) => cipher(key, nonce, value ?? null),
      (cipher) => cipher(key, nonce).encrypt(value),
      (cipher) => cipher(key, nonce).decrypt(value),
      (cipher) => cipher(key, nonce).encrypt(key, value ?? null),
    ]),
    (cipher) => cipher(nonce, nonce).encrypt(key),
    (cipher) => cipher(key, key),
    (cipher) => cipher(key, nonce).encrypt(key, new Uint8Array(49)),
    (cipher) => cipher(key, nonce).decrypt(nonce),
    (cipher, once = cipher(key, nonce)) => once.encrypt(once.encrypt(key)),
  ];
  for (const mistake of mistakes)
    refuses(
      () => mistake(compat.chacha20poly1305),
      errorOf(() => mistake(ciphers.chacha20poly1305)).constructor,
      '',
    );
  const messageOf = (each) => errorOf(() => each.chacha20poly1305(key, nonce).decrypt(key)).message;
  expect(messageOf(compat)).toBe(messageOf(ciphers));
});

test('a cipher keeps its own copy of the nonce, as noble does', () => {
  const nonce = new Uint8Array(12);
  const pair = [compat, ciphers].map((each) => each.chacha20poly1305(key, nonce));
  nonce[0]++;
  expect(pair[0].encrypt(key)).toEqual(pair[1].encrypt(key));
});

test('Sha256 reads its secret at once, so the caller may wipe it', async () => {
  const secret = key.slice();
  const hasher = new compat.Sha256(secret);
  secret.fill(0);
  hasher.update(key);
  expect(hex(await hasher.digest())).toBe(hex(hmac(hashes.sha256, key, key)));
});

test('Sha256 takes text and any bytes, as older SDKs pass them', async () => {
  const hasher = new compat.Sha256(key.buffer);
  for (const piece of [utf8('a'), 'é', utf8('c').buffer, new DataView(utf8('d').buffer)])
    hasher.update(piece);
  refuses(() => hasher.update('ff', 'hex'), TypeError, 'encoding');
  expect(hex(await hasher.digest())).toBe(hex(hmac(hashes.sha256, key, utf8('aécd'))));
});
