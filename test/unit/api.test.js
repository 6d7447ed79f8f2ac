import * as brwhash from 'brwhash';
import { backends } from 'brwhash/backends';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { ciphersIn } from '../support/cipher-cases.js';
import { byDepth, sample, sampleSubjects } from '../support/depth.js';
import { refuses } from '../support/errors.js';
import { acceptable, isOneTime } from '../support/shapes.js';
import { keyed, routesOf, subjects } from '../support/subjects.js';

const { algorithms, backend, fromHex, mac, poly1305 } = brwhash;

test('the exports are the algorithms, the ciphers and ten others', () => {
  const names = [
    'algorithms',
    'backend',
    ...ciphersIn(brwhash).map(({ name }) => name),
    'decbrwhash',
    'fromBase64',
    'fromHex',
    'hkdfSha256',
    'hkdfSha384',
    'hkdfSha512',
    'VerificationError',
    'wegmanCarter',
  ];
  const exported = { ...brwhash };
  const others = Object.fromEntries(names.map((name) => [name, exported[name]]));
  expect(exported).toEqual({ ...algorithms, ...others });
  expect(Object.values(others)).not.toContain(undefined);
  expect(Object.isFrozen(algorithms)).toBe(true);
  for (const [name, algorithm] of Object.entries(algorithms)) expect(algorithm.name).toBe(name);
});

test('facts', () => {
  const factsOf = ({ name, kind, keyLength, outputLength }) => [
    name,
    kind,
    keyLength,
    outputLength,
  ];
  expect(factsOf(mac)).toEqual(['mac', 'mac', 32, 16]);
  expect(factsOf(mac.withKey(mac.generateKey()))).toEqual(['mac', 'mac', 32, 16]);
  expect(factsOf(poly1305)).toEqual(['poly1305', 'one-time-mac', 32, 16]);
  for (const family of ['decbrwhash', 'brwhash', 'polyhash']) {
    for (const name of [`${family}1305`, `${family}1271`]) {
      expect(factsOf(algorithms[name])).toEqual([name, 'universal', 16, 16]);
    }
  }
  for (const facts of [
    ['hash2l128', 'universal', 16, 16],
    ['hash2l256', 'universal', 32, 32],
    ['vechash2l128', 'universal', 16, 16],
    ['vechash2l256', 'universal', 32, 32],
    ['highwayhash64', 'prf', 32, 8],
    ['highwayhash128', 'prf', 32, 16],
    ['highwayhash256', 'prf', 32, 32],
    ['siphash24', 'prf', 16, 8],
    ['siphash13', 'prf', 16, 8],
    ['siptreehash24', 'prf', 32, 8],
    ['siptreehash13', 'prf', 32, 8],
    ['sha256', 'hash', 0, 32],
    ['macFields', 'mac', 32, 16],
    ['sha384', 'hash', 0, 48],
    ['hmacSha384', 'mac', 48, 48],
    ['sha512', 'hash', 0, 64],
    ['hmacSha256', 'mac', 32, 32],
    ['hmacSha512', 'mac', 64, 64],
  ]) {
    expect(factsOf(algorithms[facts[0]])).toEqual(facts);
  }
});

test('every back end has every algorithm, and the chosen one is among them', () => {
  const names = backends.map(({ name }) => name);
  const native = globalThis.process?.dlopen ? ['native-portable'] : [];
  expect(names.filter((name) => !/^native-(avx|neon)/.test(name))).toEqual([
    ...native,
    'wasm-simd128',
    'wasm-scalar',
  ]);
  for (const each of backends)
    expect(Object.keys(each.algorithms)).toEqual(Object.keys(algorithms));
  expect(backends.map(({ name }) => name)).toContain(backend().name);
});

test('fromHex takes either case and surrounding white space', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, i) => i);
  expect(fromHex(hex(bytes))).toEqual(bytes);
  expect(fromHex(`\ufeff \t${hex(bytes).toUpperCase()}\r\n`)).toEqual(bytes);
  expect(fromHex('')).toEqual(new Uint8Array(0));
});

const ENCODERS = {
  hex,
  base64: (bytes) => btoa(String.fromCharCode(...bytes)),
  base64url: (bytes) =>
    ENCODERS.base64(bytes).replace(/=/g, '').replace(/\+/g, '-').replace(/\//g, '_'),
};

/** The same bytes, a multiple of 8 long, in each type of container. */
function containers(bytes) {
  const padded = new Uint8Array(bytes.length + 16).fill(0xee);
  padded.set(bytes, 8);
  const inside = (View) => new View(padded.buffer, 8, bytes.length / (View.BYTES_PER_ELEMENT ?? 1));
  const copiedTo = (buffer) => {
    new Uint8Array(buffer).set(bytes);
    return buffer;
  };
  const buffers = [
    bytes.slice().buffer,
    copiedTo(new ArrayBuffer(bytes.length, { maxByteLength: 2 ** 16 })),
  ];
  if (globalThis.SharedArrayBuffer) buffers.push(copiedTo(new SharedArrayBuffer(bytes.length)));
  const lies = { length: 1, byteLength: 1, byteOffset: 0, buffer: new ArrayBuffer(1) };
  const liar = Object.defineProperties(
    inside(Uint8Array),
    Object.fromEntries(Object.entries(lies).map(([name, value]) => [name, { value }])),
  );
  return [
    ...buffers,
    ...buffers.map((buffer) => new Uint8Array(buffer)),
    ...[DataView, Int8Array, Uint8ClampedArray, Uint16Array, Float64Array, BigInt64Array].map(
      inside,
    ),
    liar,
  ];
}

const sampled = sampleSubjects(subjects);

describe.each(sampled.map((subject) => [subject.title, subject]))(
  '%s',
  (_, { algorithm, key, expected }) => {
    const message = pattern('lcg', 1000);
    const { outputLength } = algorithm;
    const prepared = keyed(algorithm, key);
    const routes = routesOf(algorithm);

    describe.each([
      ['one call', (data, output) => algorithm(key, data, output)],
      ['prepared key', prepared],
      ['hasher', (data, output) => algorithm.create(key).update(data).digest(output)],
    ])('output of a %s', (_, digest) => {
      test('is by default a fresh plain array that owns its buffer', () => {
        const [first, second] = [digest(message), digest('another')];
        expect(Object.getPrototypeOf(first)).toBe(Uint8Array.prototype);
        expect(first.buffer).toBeInstanceOf(ArrayBuffer);
        expect(first.buffer.byteLength).toBe(outputLength);
        expect([hex(first), hex(second)]).toEqual([expected(message), expected(utf8('another'))]);
      });

      test('can be text', () => {
        for (let i = 0; i < byDepth({ quick: 10, all: 100 }); i++) {
          for (const [encoding, encode] of Object.entries(ENCODERS)) {
            expect(digest(`${i}`, encoding)).toBe(encode(digest(`${i}`)));
          }
        }
      });

      test('can fill a given array, even one inside the message', () => {
        const copy = message.slice();
        const output = copy.subarray(3, 3 + outputLength);
        expect(digest(copy, output)).toBe(output);
        expect(hex(copy)).toBe(
          hex(message.slice(0, 3)) + expected(message) + hex(message.slice(3 + outputLength)),
        );
      });
    });

    test('the output may lie inside the key', () => {
      const memory = new Uint8Array(key.length + outputLength);
      for (const at of [0, key.length / 2]) {
        memory.set(key);
        const output = memory.subarray(at, at + outputLength);
        expect(hex(algorithm(memory.subarray(0, key.length), message, output))).toBe(
          expected(message),
        );
      }
    });

    test('keys and messages may be any buffer or view', () => {
      for (const bytes of [new Uint8Array(0), message, pattern('lcg', 40_000)]) {
        const digest = expected(bytes);
        for (const route of Object.values(routes)) {
          for (const data of containers(bytes)) expect(route(algorithm, key, data)).toBe(digest);
        }
      }
      const digest = expected(message);
      for (const route of Object.values(routes)) {
        for (const form of containers(key)) expect(route(algorithm, form, message)).toBe(digest);
      }
    });

    test('a string is its UTF-8, as TextEncoder gives it', () => {
      const check = (given) => {
        const text = acceptable(algorithm, given);
        const digest = hex(algorithm(key, utf8(text)));
        for (const route of Object.values(routes)) expect(route(algorithm, key, text)).toBe(digest);
      };
      const unit = fc.constantFrom('a', '\0', 'é', '€', '😀', '\ud800', '\udc00');
      fc.assert(fc.property(fc.string({ unit, size: 'medium' }), check), { seed: 1305 });

      // Long text is encoded in pieces. Pairs and lone surrogates land on every side of the cuts.
      for (const repeated of ['😀', '€', 'é', '\ud83d', '\ude00', '\ud83d😀']) {
        for (const lead of sample(['a', '', 'ab'], 3)) check(lead + repeated.repeat(20_000));
      }
      for (const length of [20, 21, 170, 171, 5461, 5462, 8191, 8192, 8193])
        check('€'.repeat(length));
    });

    test('keys are copied, and inputs are left as they were', () => {
      const [ownKey, ownMessage] = [key.slice(), message.slice()];
      for (const route of Object.values(routes)) route(algorithm, ownKey, ownMessage);
      expect([ownKey, ownMessage]).toEqual([key, message]);

      const [hasher, ready] = [algorithm.create(ownKey), keyed(algorithm, ownKey)];
      ownKey.fill(0);
      expect(hasher.update(message).digest('hex')).toBe(expected(message));
      expect(ready(message, 'hex')).toBe(expected(message));
    });

    test('hashers and calls may interleave', () => {
      const [first, second] = [algorithm.create(key), prepared.create()];
      for (let at = 0; at < 1000; at += 100) {
        first.update(message.subarray(at, at + 100));
        algorithm(pattern('lcg', key.length, at), message);
        second.update(message.subarray(at / 2, at / 2 + 50));
      }
      expect(first.digest('hex')).toBe(expected(message));
      expect(second.digest('hex')).toBe(expected(message.subarray(0, 500)));
    });

    test.each(['digest', 'destroy'])('a hasher ends with %s', (ending) => {
      const hasher = algorithm.create(key).update(message);
      const clone = hasher.clone?.();
      hasher[ending]();
      for (const member of ['update', 'digest', ...(clone ? ['clone'] : [])]) {
        expect(() => hasher[member]('hex')).toThrow(`${algorithm.name}: the hasher has finished`);
      }
      hasher.destroy();
      if (clone) expect(clone.digest('hex')).toBe(expected(message));
    });

    test('a hasher has `clone` unless that would give two tags under one pad', () => {
      for (const hasher of [algorithm.create(key), prepared.create()]) {
        expect('clone' in hasher).toBe(!isOneTime(algorithm));
      }
    });

    if (algorithm.kind === 'one-time-mac') {
      test('a key cannot be prepared for many messages', () => {
        expect(['withKey', 'batch'].filter((member) => member in algorithm)).toEqual([]);
      });
    } else if (algorithm.kind !== 'hash') {
      test('a destroyed key refuses work, and its hashers go on', () => {
        const ready = algorithm.withKey(key);
        const hasher = ready.create();
        ready.destroy();
        ready.destroy();
        expect(() => ready(message)).toThrow('destroyed');
        expect(() => ready(message, new Uint8Array(outputLength))).toThrow('destroyed');
        expect(() => ready.create()).toThrow('destroyed');
        expect(hasher.update(message).digest('hex')).toBe(expected(message));
      });
    }

    if (algorithm.kind !== 'hash') {
      test('generateKey gives a new key each time', () => {
        const keys = Array.from({ length: 20 }, () => algorithm.generateKey());
        expect(new Set(keys.map(hex)).size).toBe(20);
        expect(keys[0].buffer.byteLength).toBe(algorithm.keyLength);
      });

      test.each(Object.keys(ENCODERS))('generateKey gives a key as %s', (encoding) => {
        const text = algorithm.generateKey(encoding);
        const bytes =
          encoding === 'hex'
            ? fromHex(text)
            : Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) =>
                c.charCodeAt(0),
              );
        expect([bytes.length, ENCODERS[encoding](bytes)]).toEqual([algorithm.keyLength, text]);
        expect(algorithm.generateKey(encoding)).not.toBe(text);
        for (const bad of ['utf8', 32, null, new Uint8Array(algorithm.keyLength)]) {
          refuses(() => algorithm.generateKey(bad), TypeError, 'encoding must be');
        }
      });
    }

    if (algorithm.kind === 'universal') {
      test('there is no verify', () => {
        for (const owner of [
          algorithm,
          prepared,
          prepared.create(),
          algorithm.create(key).clone(),
        ]) {
          expect('verify' in owner).toBe(false);
        }
      });
    }
  },
);
