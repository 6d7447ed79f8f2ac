// A batch must give what single calls give. Other files hold those to the references, and
// parts.test.js has the batches of vectors.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holds } from '../support/arbitraries.js';
import { detached, hex, pattern } from '../support/bytes.js';
import { decimated } from '../support/candidates.js';
import { byDepth, sample, sampleSubjects } from '../support/depth.js';
import { refuses } from '../support/errors.js';
import { acceptable, hasFixedKey, takesParts } from '../support/shapes.js';
import { subjects } from '../support/subjects.js';

const versions = [
  ...sampleSubjects(subjects).map(({ backend, algorithm }) => [backend, algorithm]),
  ...sample(decimated(1271, 3).versions, 3),
].filter(([, algorithm]) => algorithm.batch !== undefined && !takesParts(algorithm));

const pool = pattern('lcg', 128_000);
const piece = (length, at = length % 97) => pool.subarray(at, at + length);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe.each(versions.map(([backend, algorithm]) => [algorithm.name, backend, algorithm]))(
  '%s on %s',
  (name, _, algorithm) => {
    const key = pattern('lcg', algorithm.keyLength);
    const { outputLength } = algorithm;
    const prepared = algorithm.withKey(key);
    const forms = [(...rest) => algorithm.batch(key, ...rest), prepared.batch];
    const singly = (messages) => messages.map((message) => algorithm(key, message, 'hex')).join('');
    const check = (messages) => {
      const expected = singly(messages);
      for (const batch of forms) expect(hex(batch(messages))).toBe(expected);
    };

    test('any count, of equal and of nearly equal lengths', () => {
      for (let count = 0; count <= 18; count++) check(many(count, (i) => piece(32, i)));
      for (let length = 0; length <= 70; length += byDepth({ quick: 7, all: 1 })) {
        check(many(9, (i) => piece(length, i)));
        check(many(16, (i) => piece(length + 9 * Number(i % 5 === 0) + (i % 3), i)));
      }
    });

    test('any mixture of lengths and types', () => {
      const length = fc.oneof({ arbitrary: fc.nat(40), weight: 8 }, fc.nat(600), fc.nat(20_000));
      const unit = fc.constantFrom('a', '\0', '\x7f', '\x80', 'š', '€', '😀', '\ud83d', '\ude00');
      const message = fc.oneof(
        { arbitrary: length.map((n) => piece(n)), weight: 4 },
        length.map((n) => piece(n).slice().buffer),
        length.map((n) => new DataView(pool.buffer, 3, n)),
        length.map((n) => 'ab'.repeat(n).slice(n)),
        fc.string(),
        fc.string({ unit }).map((text) => acceptable(algorithm, text)),
      );
      holds(
        byDepth({ quick: 10, all: 40 }),
        fc.array(message, { maxLength: 60, size: 'max' }),
        check,
      );
    });

    test('more messages and bytes than one call into the library takes', () => {
      for (const count of [511, 512, 513, 1024, 1025, 2500])
        check(many(count, (i) => piece(i % 70)));
      for (const length of [2047, 2048, 2049, 4096, 4097, 16_384, 16_385, 70_000]) {
        check(many(Math.ceil(70_000 / length) + 4, (i) => piece(length, i)));
        check(['x', '€'.repeat(length), 'y'.repeat(length), '€'.repeat(length), '']);
      }
      check(many(2500, (i) => `user-${i}`.repeat(i % 9)));
      check(many(2500, (i) => (i % 700 === 0 ? 'é' : '€'.repeat(i % 40))));
    });

    test('halves of a surrogate pair in neighbouring strings stay apart', () => {
      const halves = [`${'a'.repeat(30)}\ud83d`, '\ude00b'];
      if (algorithm.kind === 'mac') refuses(() => prepared.batch(halves), TypeError, 'messages[0]');
      else check(halves);
    });

    test('each form of output', () => {
      const messages = ['a', piece(50), ''];
      for (const batch of forms) {
        const fresh = batch(messages);
        expect(Object.getPrototypeOf(fresh)).toBe(Uint8Array.prototype);
        expect(fresh.buffer.byteLength).toBe(3 * outputLength);
        batch(['others']);
        expect(hex(fresh)).toBe(singly(messages));
        for (const encoding of ['hex', 'base64', 'base64url']) {
          expect(batch(messages, encoding)).toEqual(messages.map((m) => prepared(m, encoding)));
        }
        const empty = new Uint8Array(0);
        expect([batch([]), batch([], 'hex')]).toEqual([empty, []]);
        expect(batch([], empty)).toBe(empty);
      }
    });

    test('a given array may overlap the messages', () => {
      for (const batch of forms) {
        const memory = pool.slice(0, 2000 * outputLength);
        const messages = many(2000, (i) => memory.subarray(i, i + 20));
        const expected = singly(messages);
        expect(batch(messages, memory)).toBe(memory);
        expect(hex(memory)).toBe(expected);
      }
    });

    test("a bad element's error names its index, and the output stays as it was", () => {
      const faults = [
        ...[undefined, null, 7, {}, ['a']].map((bad) => [bad, 'must be a string']),
        [detached(new Uint8Array(8)), 'is detached'],
        [detached(new ArrayBuffer(8)), 'is detached'],
      ];
      const good = many(1500, (i) => (i === 3 ? piece(30_000) : i % 2 ? 'text' : piece(100)));
      const output = new Uint8Array(1500 * outputLength).fill(7);
      for (const batch of forms) {
        for (const index of sample([0, 1, 4, 700, 1024, 1499], 4)) {
          for (const [bad, cause] of faults) {
            const text = `${name}: messages[${index}] ${cause}`;
            refuses(() => batch(good.with(index, bad), output), TypeError, text);
          }
        }
        refuses(() => batch(new Array(5)), TypeError, 'messages[0] must be a string');
      }
      expect(output.every((byte) => byte === 7)).toBe(true);
      check(good.slice(0, 9));
    });

    test('other bad arguments', () => {
      for (const batch of forms) {
        for (const bad of [undefined, 'ab', piece(2), new Set('a'), { length: 0 }]) {
          refuses(() => batch(bad), TypeError, `${name}: messages must be an array`);
        }
        refuses(
          () => batch(new Array(2 ** 32 - 1)),
          RangeError,
          `${name}: messages.length must be`,
        );
        refuses(() => batch(['a'], 'utf8'), TypeError, `${name}: output must be 'hex'`);
        refuses(() => batch([], detached(new Uint8Array(8))), TypeError, 'output is detached');
        refuses(
          () => batch(['a', 'b'], new Uint8Array(outputLength)),
          RangeError,
          `${name}: output must be ${2 * outputLength} bytes, got ${outputLength}`,
        );
      }
      if (hasFixedKey(algorithm))
        refuses(() => algorithm.batch(piece(3), []), RangeError, `${name}: key must be`);
    });

    test('a getter may call the package, destroy the key or detach a buffer', () => {
      const messages = many(1100, (i) => piece(i % 50));
      const withGetter = (list, action) =>
        Object.defineProperty([...list], 1090, { get: () => [action(), list[1090]][1] });

      const meddling = withGetter(messages, () => [
        prepared.batch(['x', 'y']),
        algorithm(key.toReversed(), 'z'),
      ]);
      for (const batch of forms) expect(hex(batch(meddling))).toBe(singly(messages));

      // Short batches with an output share their working memory.
      const few = messages.slice(0, 3);
      const get = () => [prepared.batch(['x', 'y'], 'hex'), few[2]][1];
      const nesting = Object.defineProperty([...few], 2, { get });
      expect(prepared.batch(nesting, 'hex').join('')).toBe(singly(few));

      if (algorithm.kind !== 'hash') {
        const doomed = algorithm.withKey(key);
        expect(() => doomed.batch(withGetter(messages, doomed.destroy))).toThrow('destroyed');
        expect(() => doomed.batch([])).toThrow('destroyed');
      }

      const [ownKey, victim, output] = [key.slice(), piece(9).slice(), prepared.batch(messages)];
      const list = messages.with(1089, victim);
      const detaching = (value) => withGetter(list, () => detached(value));
      const losingKey = () => hex(algorithm.batch(ownKey, detaching(ownKey)));
      if (algorithm.kind !== 'hash') refuses(losingKey, TypeError, 'key is detached');
      else expect(losingKey()).toBe(singly(list));
      refuses(() => prepared.batch(detaching(output), output), TypeError, 'output is detached');
      refuses(() => prepared.batch(detaching(victim)), TypeError, 'messages[1089] is detached');
    });
  },
);
