// Every back end against the BigInt definitions.
import { algorithms } from 'brwhash';
import { backends } from 'brwhash/backends';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { P } from './reference/decbrwhash.js';
import { references } from './reference/index.js';
import { toBytes } from './reference/numbers.js';
import { hex, pattern } from './support/bytes.js';
import { routes } from './support/subjects.js';

const SEED = 1305;
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: SEED, numRuns });

/** Random bytes, all ones, all zeros, or a mixture of 0x00 and 0xff, which makes long carries. */
function bytesOf(lengths) {
  const styles = fc.constantFrom('lcg', 'lcg', 'lcg', 'ones', 'zeros', 'extremes');
  return fc
    .tuple(lengths, styles, fc.nat())
    .map(([length, style, seed]) =>
      style === 'extremes'
        ? pattern('lcg', length, seed).map((byte) => (byte < 32 ? 0 : 0xff))
        : pattern(style, length, seed),
    );
}

/** Compares each back end's result, by each route, with the reference's. */
function agree(name, key, message, ways = routes) {
  const expected = hex(references[name](key, message));
  const wrong = backends.flatMap((backend) =>
    Object.entries(ways)
      .filter(([, compute]) => compute(backend.algorithms[name], key, message) !== expected)
      .map(([route]) => `${backend.name}, ${route}, ${message.length} bytes`),
  );
  expect(wrong).toEqual([]);
}

describe.each(Object.keys(algorithms))('%s', (name) => {
  const { keyLength } = algorithms[name];
  const keys = bytesOf(fc.constant(keyLength));
  const messages = bytesOf(fc.oneof(fc.nat(600), fc.nat(5000), fc.nat(70_000)));
  const allOnes = (length) => agree(name, pattern('ones', keyLength), pattern('ones', length));
  const random = (length) =>
    holds(1, fc.noBias(fc.nat()), (seed) =>
      agree(name, pattern('lcg', keyLength, seed + length), pattern('lcg', length, seed ^ length)),
    );

  describe.each([
    ['random keys and messages', random],
    ['all-ones keys and messages', allOnes],
  ])('%s', (_, check) => {
    test('every length to 4,200 bytes', () => {
      for (let length = 0; length <= 4200; length++) check(length);
    });

    test('lengths around each power of two to 2 MiB', () => {
      for (let size = 2 ** 13; size <= 2 ** 21; size *= 2) {
        const steps = size <= 2 ** 17 ? [1, 16, 63, 64, 65, 192, 256, 257] : [1, 64];
        for (const step of [0, ...steps, ...steps.map((n) => -n)]) check(size + step);
      }
    });
  });

  test('any key and message', () => {
    holds(300, keys, messages, (key, message) => agree(name, key, message));
  });

  test('any split into updates, going on with a clone at any point', () => {
    const size = fc.oneof(fc.nat(3), fc.nat(300), fc.constantFrom(64, 256, 512), fc.nat(20_000));
    const steps = fc.array(fc.tuple(size, fc.boolean()), { maxLength: 40, size: 'max' });
    holds(300, keys, messages, steps, (key, message, pieces) => {
      const feed = (first) => {
        let hasher = first;
        let at = 0;
        for (const [length, cloned] of pieces) {
          hasher.update(message.subarray(at, at + length));
          at += length;
          if (cloned) {
            const original = hasher;
            hasher = original.clone();
            original.update('only in the original').digest();
          }
        }
        return hasher.update(message.subarray(at)).digest('hex');
      };
      agree(name, key, message, {
        hasher: (algorithm) => feed(algorithm.create(key)),
        'prepared hasher': (algorithm) => feed(algorithm.withKey(key).create()),
      });
    });
  });

  test('any alignment, among bytes that must not be read', () => {
    const placed = (bytes, offset) => {
      const surroundings = new Uint8Array(offset + bytes.length + 64).fill(0xa5);
      surroundings.set(bytes, offset);
      return surroundings.subarray(offset, offset + bytes.length);
    };
    for (let offset = 0; offset < 64; offset++) {
      const lengths = fc.nat(1500).map((length) => length + offset);
      holds(8, keys, bytesOf(lengths), (key, message) =>
        agree(name, placed(key, 63 - offset), placed(message, offset)),
      );
    }
  });
});

test('decbrwhash1305 is right when the last reduction meets values around p', () => {
  // Under the key 1, the hash of one row is the sum of its blocks plus its 512 bits.
  const full = 2n ** 128n - 1n;
  for (let offset = -8n; offset <= 8n; offset++) {
    const blocks = [full, full, full, P + offset - 3n * full - 512n];
    const message = Uint8Array.from(blocks.flatMap((block) => [...toBytes(block, 16)]));
    const key = toBytes(1n, 16);
    expect(references.decbrwhash1305(key, message)).toEqual(toBytes((P + offset) % P, 16));
    agree('decbrwhash1305', key, message);
  }
});

test("the reference's shortcut for a repeating message gives the plain result", () => {
  const key = pattern('lcg', 16);
  const period = pattern('lcg', 1024);
  for (const length of [1025, 8191, 8192, 8193, 16_383 - 64, 20_000]) {
    const whole = new Uint8Array(length).map((_, i) => period[i % 1024]);
    expect(references.decbrwhash1305(key, period, length)).toEqual(
      references.decbrwhash1305(key, whole),
    );
  }
});
