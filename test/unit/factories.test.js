// decbrwhash() and wegmanCarter(): what the tests of the common shape do not reach.
import { algorithms, decbrwhash, decbrwhash1305, mac, poly1305, wegmanCarter } from 'brwhash';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wegmanCarter as plainWegmanCarter } from '../reference/wegman-carter.js';
import { bytesOf, holds, keysFor } from '../support/arbitraries.js';
import { detached, hex, pattern } from '../support/bytes.js';
import { asDeclared, decimated } from '../support/candidates.js';
import { refuses } from '../support/errors.js';
import { takesParts } from '../support/shapes.js';

describe('decbrwhash', () => {
  test('gives the named hashes for one and four streams, and one object for each other count', () => {
    for (const prime of [1305, 1271]) {
      expect(decbrwhash({ prime, streams: 1 })).toBe(algorithms[`brwhash${prime}`]);
      expect(decbrwhash({ prime, streams: 4 })).toBe(algorithms[`decbrwhash${prime}`]);
      const hash = decbrwhash({ prime, streams: 8 });
      expect(decbrwhash({ prime, streams: 8 })).toBe(hash);
      expect([hash.name, hash.kind]).toEqual([`decbrwhash${prime}x8`, 'universal']);
      expect(Object.keys(hash)).toEqual(Object.keys(decbrwhash1305));
    }
  });

  test.each([
    ['options', TypeError, [undefined, null, 1305, 'x']],
    ['prime', TypeError, [{}, { prime: '1305', streams: 4 }, { prime: 1305n, streams: 4 }]],
    ['prime', RangeError, [0, 130, Number.NaN].map((prime) => ({ prime, streams: 4 }))],
    ['streams', TypeError, [undefined, '4', null].map((streams) => ({ prime: 1271, streams }))],
    ['streams', RangeError, [0, 17, -1, 2.5, 1 / 0].map((streams) => ({ prime: 1305, streams }))],
  ])('refuses bad %s', (argument, Type, values) => {
    for (const options of values) {
      refuses(() => decbrwhash(options), Type, `decbrwhash: ${argument} must be`);
    }
  });
});

describe('wegmanCarter', () => {
  const signer = wegmanCarter(decbrwhash1305);
  const key = pattern('lcg', 48);
  const nonce = pattern('lcg', 24);

  test('refuses all but a universal hash, and says what it got', () => {
    const lookalike = Object.assign(() => {}, decbrwhash1305);
    for (const [bad, got] of [
      [mac, "mac, whose kind is 'mac'"],
      [poly1305, "poly1305, whose kind is 'one-time-mac'"],
      [decbrwhash1305.withKey(key.subarray(32)), 'a function'],
      [lookalike, 'a function'],
      [signer, "whose kind is 'mac'"],
      ['decbrwhash1305', 'a string'],
      [undefined, 'undefined'],
    ]) {
      expect(() => wegmanCarter(bad)).toThrow(TypeError);
      expect(() => wegmanCarter(bad)).toThrow(new RegExp(`^wegmanCarter: hash must .* ${got}$`));
    }
  });

  test('has its facts and fresh nonces, with a prepared key too', () => {
    for (const each of [signer, signer.withKey(key)]) {
      const { name, keyLength, nonceLength, outputLength } = each;
      expect([name, keyLength, nonceLength, outputLength]).toEqual([
        'wegmanCarter(decbrwhash1305)',
        48,
        24,
        16,
      ]);
      const nonces = Array.from({ length: 20 }, () => hex(each.generateNonce()));
      expect(new Set(nonces.filter((text) => text.length === 48)).size).toBe(20);
    }
  });

  test('takes a nonce as any bytes, copies it, and refuses anything else', () => {
    const ready = signer.withKey(key);
    const tag = signer(key, nonce, 'x', 'hex');
    for (const use of [
      (given) => signer(key, given, 'x', 'hex'),
      (given) => signer.verify(key, given, 'x', tag) && tag,
      (given) => signer.create(key, given).update('x').digest('hex'),
      (given) => ready(given, 'x', 'hex'),
      (given) => ready.verify(given, 'x', tag) && tag,
      (given) => ready.create(given).update('x').digest('hex'),
    ]) {
      for (const [bad, Type] of [
        [undefined, TypeError],
        [hex(nonce), TypeError],
        [detached(nonce.slice()), TypeError],
        [nonce.subarray(12), RangeError],
        [new Uint16Array(24), RangeError],
      ]) {
        refuses(() => use(bad), Type, 'wegmanCarter(decbrwhash1305): nonce ');
      }
      for (const form of [nonce, nonce.slice().buffer, new Uint32Array(nonce.slice().buffer)]) {
        expect(use(form)).toBe(tag);
      }
      expect(use(pattern('lcg', 24, 1))).not.toBe(tag);
    }

    const own = nonce.slice();
    const hasher = signer.create(key, own);
    own.fill(0);
    expect(hasher.update('x').digest('hex')).toBe(tag);
  });

  const hashes = [
    ...asDeclared.filter(({ facts }) => facts.kind === 'universal'),
    decimated(1271, 5),
  ];
  test.each(hashes.map((hash) => [hash.name, hash]))(
    'of %s refuses a hash key of 0',
    (name, hash) => {
      const message = takesParts(hash) ? [pattern('lcg', 9)] : pattern('lcg', 9);
      const nonce = pattern('lcg', 24);
      for (const [, version, copy] of hash.versions) {
        const signer = copy.wegmanCarter(version);
        const { create, keyLength, outputLength, verify, withKey } = signer;
        const withBit = (bit) => {
          const own = pattern('lcg', keyLength).fill(0, 32);
          if (bit !== undefined) own[32 + (bit >> 3)] = 1 << (bit & 7);
          return own;
        };
        // The field of 2^127 − 1 ignores the top two bits.
        const ignored = name.includes('1271') ? [126, 127] : [];
        for (const own of [undefined, ...ignored].map(withBit)) {
          for (const use of [signer, create, withKey]) {
            refuses(() => use(own, nonce, message), RangeError, 'hash key of all zeros');
          }
          refuses(
            () => verify(own, nonce, message, new Uint8Array(outputLength)),
            RangeError,
            'zeros',
          );
        }
        for (let bit = 0; bit < 8 * (keyLength - 32) - ignored.length; bit++) {
          const own = withBit(bit);
          expect(signer(own, nonce, message)).toEqual(
            plainWegmanCarter(hash.reference, own, nonce, message),
          );
        }
      }
    },
  );

  test.each(hashes.map((hash) => [hash.name, hash]))('of %s follows its definition', (_, hash) => {
    const keys = keysFor({ name: 'wegmanCarter', keyLength: 32 + hash.facts.keyLength });
    const bytes = bytesOf(fc.nat(600));
    holds(
      100,
      keys,
      bytesOf(fc.constant(24)),
      takesParts(hash) ? fc.array(bytes) : bytes,
      (...args) => {
        const expected = plainWegmanCarter(hash.reference, ...args);
        for (const [, version, copy] of hash.versions) {
          expect(copy.wegmanCarter(version)(...args)).toEqual(expected);
        }
      },
    );
  });
});
