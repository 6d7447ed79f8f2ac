// vecHash2L's arrays of parts. The common tests cover all that can happen inside one part.

import { hash2l128, vechash2l128, wegmanCarter } from 'brwhash';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesOf, holds, keysFor } from '../support/arbitraries.js';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { agree, allGive, asDeclared, masked } from '../support/candidates.js';
import { byDepth, sample } from '../support/depth.js';
import { refuses } from '../support/errors.js';
import { acceptable } from '../support/shapes.js';

const nonce = pattern('lcg', 24);
const hashes = asDeclared.filter(({ name }) => name.startsWith('vechash'));
const candidates = sample([...hashes, ...hashes.map((hash) => masked(hash, nonce))], 3);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const partsOf = (lengths) => lengths.map((length, i) => pattern('lcg', length, i));
const withGetter = (list, action) =>
  Object.defineProperty([...list], 1, { get: () => [action(), list[1]][1] });

test('only the hashers of parts have next', () => {
  const signer = wegmanCarter(hash2l128);
  expect('next' in hash2l128.create(hash2l128.generateKey())).toBe(false);
  expect('next' in signer.create(signer.generateKey(), nonce)).toBe(false);
});

describe.each(candidates.map((candidate) => [candidate.name, candidate]))(
  '%s',
  (name, candidate) => {
    const key = pattern('lcg', candidate.facts.keyLength);
    const superBlock = 31 * candidate.facts.outputLength;
    const expected = (parts) => hex(candidate.reference(key, parts));

    test('any key and parts', () => {
      const edges = fc.constantFrom(superBlock - 1, superBlock, superBlock + 1, 2 * superBlock);
      const length = fc.oneof(fc.nat(2), fc.nat(70), fc.nat(1200), edges, fc.nat(9000));
      const parts = fc.array(bytesOf(length), { maxLength: 8 });
      holds(byDepth({ quick: 20, all: 150 }), keysFor(candidate.facts), parts, (...args) =>
        agree(candidate, ...args),
      );
    });

    test('every count of parts from 0 to 255', () => {
      for (let count = 0; count <= 255; count += byDepth({ quick: 17, all: 1 })) {
        agree(candidate, key, partsOf(many(count, (i) => (i * count) % 5)));
      }
      agree(candidate, key, partsOf(many(255, () => 100)));
    });

    test('empty parts in each set of positions, which all give different digests', () => {
      const digests = [expected([])];
      for (const length of [1, superBlock, 6000]) {
        for (let count = 1; count <= 4; count++) {
          for (let filled = length === 1 ? 0 : 1; filled < 2 ** count; filled++) {
            const parts = many(count, (i) => pattern('zeros', (filled >> i) & 1 ? length : 0));
            digests.push(expected(parts));
            allGive(candidate, digests.at(-1), key, parts);
          }
        }
      }
      expect(new Set(digests).size).toBe(digests.length);
    });

    test('sizes around each change in the way that parts reach the library', () => {
      for (const limit of [512, 2048, 16_384]) {
        for (let size = limit - 14; size <= limit + 1; size++) {
          agree(candidate, key, partsOf([size - 40, 33, 7]));
        }
      }
    });

    test('parts may mix strings, buffers and views, and each string is encoded by itself', () => {
      for (const length of [0, 8, 800, 40_000]) {
        const bytes = pattern('lcg', length);
        const texts = ['é\ud83d', '\ude00', '', '€'.repeat(length)].map((text) =>
          acceptable(candidate.facts, text),
        );
        const others = [bytes.buffer, new DataView(bytes.buffer), new Float64Array(bytes.buffer)];
        const digest = expected([...texts.map(utf8), bytes, bytes, bytes]);
        allGive(candidate, digest, key, Object.freeze([...texts, ...others]));
      }
    });

    describe.each(candidate.versions)('on %s', (_, algorithm) => {
      const prepared = algorithm.withKey(key);
      const calls = [
        (parts) => algorithm(key, parts),
        (parts) => algorithm(key, parts, new Uint8Array(algorithm.outputLength)),
        prepared,
        (parts) => prepared(parts, new Uint8Array(algorithm.outputLength)),
      ];
      const verifies = algorithm.verify
        ? [(parts, tag) => algorithm.verify(key, parts, tag), prepared.verify]
        : [];

      test('moving a boundary between parts changes the result', () => {
        for (const style of ['lcg', 'zeros']) {
          const bytes = pattern(style, 2 * superBlock + 40);
          const cut = (at) => algorithm(key, [bytes.subarray(0, at), bytes.subarray(at)], 'hex');
          const digests = [algorithm(key, [bytes], 'hex'), ...many(bytes.length + 1, cut)];
          expect(new Set(digests).size).toBe(digests.length);
        }
        const tag = prepared(['GET', '/a']);
        for (const verify of verifies) {
          expect([verify(['GET', '/a'], tag), verify(['GET/', 'a'], tag)]).toEqual([true, false]);
        }
      });

      test('a hasher starts inside the first part, and a clone keeps its place', () => {
        expect(prepared.create().digest('hex')).toBe(expected(partsOf([0])));
        const hasher = algorithm.create(key).update('a').update('b').next().update('c');
        const clone = hasher.clone?.() ?? algorithm.create(key).update('ab').next().update('c');
        expect(hasher.next()).toBe(hasher);
        expect(hasher.digest('hex')).toBe(expected(['ab', 'c', ''].map(utf8)));
        expect(clone.update('d').next().update('e').digest('hex')).toBe(
          expected(['ab', 'cd', 'e'].map(utf8)),
        );
        expect(() => hasher.next()).toThrow(`${name}: the hasher has finished`);
      });

      test('a 256th part is refused, and the hasher goes on in the 255th', () => {
        for (const call of [...calls, ...verifies]) {
          for (const bad of [many(256, () => ''), new Array(2 ** 32 - 1)]) {
            const text = `${name}: message.length must be 0 to 255 parts, got ${bad.length}`;
            refuses(() => call(bad), RangeError, text);
          }
        }
        const hasher = prepared.create();
        for (let i = 1; i < 255; i++) hasher.next();
        hasher.update('a');
        refuses(() => hasher.next(), RangeError, `${name}: next would start part 256`);
        expect(hasher.update('b').digest('hex')).toBe(
          expected([...many(254, () => ''), 'ab'].map(utf8)),
        );
      });

      test('anything but an array of parts is refused', () => {
        for (const call of [...calls, ...verifies]) {
          for (const bad of [undefined, 'ab', utf8('abcd'), new Set('a'), { length: 0 }]) {
            refuses(() => call(bad), TypeError, `${name}: message must be an array of parts`);
          }
          refuses(() => call(new Array(1)), TypeError, `${name}: message[0] must be a string`);
          refuses(() => call([new Uint8Array(20_000), '', ['a']]), TypeError, 'message[2] must be');
        }
      });

      test('a getter may call the package, destroy the key or detach a buffer', () => {
        const parts = partsOf([5, 6, 7]);
        const meddling = withGetter(parts, () => algorithm(algorithm.generateKey(), ['x']));
        for (const call of calls) expect(hex(call(meddling))).toBe(expected(parts));

        const doomed = algorithm.withKey(key);
        expect(() => doomed(withGetter(parts, doomed.destroy))).toThrow('destroyed');

        const [ownKey, output] = [key.slice(), prepared(parts)];
        const detaching = (value) => withGetter(parts, () => detached(value));
        refuses(() => algorithm(ownKey, detaching(ownKey)), TypeError, 'key is detached');
        refuses(() => prepared(detaching(output), output), TypeError, 'output is detached');
        refuses(() => prepared(detaching(parts[0])), TypeError, 'message[0] is detached');
      });

      if (algorithm.batch === undefined) return;
      const batches = [(...rest) => algorithm.batch(key, ...rest), prepared.batch];
      const messages = many(1500, (i) => [
        ...many(i % 4, (j) => (j === 1 ? 'é'.repeat(i % 30) : pattern('lcg', i % 200))),
        ...(i % 499 === 7 ? [pattern('lcg', 20 * i).buffer] : []),
      ]);

      test('a batch gives what single calls give', () => {
        const singly = messages.map((parts) => prepared(parts, 'hex'));
        const meddling = messages.with(
          1103,
          withGetter(messages[1103], () => prepared.batch([['x']])),
        );
        for (const batch of batches) {
          expect(batch(messages, 'hex')).toEqual(singly);
          expect(hex(batch(meddling))).toBe(singly.join(''));
          expect(batch([], 'hex')).toEqual([]);
        }
      });

      test("a batch's error names the message and the part, and leaves the output as it was", () => {
        const output = new Uint8Array(messages.length * algorithm.outputLength).fill(7);
        for (const batch of batches) {
          for (const [bad, Type, cause] of [
            ['ab', TypeError, ' must be an array of parts'],
            [utf8('abcd'), TypeError, ' must be an array of parts'],
            [many(256, () => ''), RangeError, '.length must be 0 to 255'],
            [['a', 7], TypeError, '[1] must be a string'],
            [[detached(utf8('a'))], TypeError, '[0] is detached'],
          ]) {
            for (const index of [0, 1200]) {
              const text = `${name}: messages[${index}]${cause}`;
              refuses(() => batch(messages.with(index, bad), output), Type, text);
            }
          }
        }
        expect(output.every((byte) => byte === 7)).toBe(true);
      });
    });
  },
);

test('a next that is refused leaves half of a surrogate pair waiting', () => {
  const key = vechash2l128.generateKey();
  const hasher = vechash2l128.create(key);
  for (let i = 1; i < 255; i++) hasher.next();
  expect(() => hasher.update('\ud83d').next()).toThrow(RangeError);
  expect(hasher.update('\ude00').digest()).toEqual(
    vechash2l128(key, [...Array(254).fill(''), '😀']),
  );
});
