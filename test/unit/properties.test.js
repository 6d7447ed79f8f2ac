// Every back end against the BigInt definitions. Only `npm run test:all` takes all the cases.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { references } from '../reference/index.js';
import { bytesOf, holds, keysFor, messages } from '../support/arbitraries.js';
import { pattern } from '../support/bytes.js';
import { agree, decimated, named } from '../support/candidates.js';
import { byDepth, sample } from '../support/depth.js';
import { keyed } from '../support/subjects.js';

const share = (runs) => Math.ceil(runs / byDepth({ quick: 60, ci: 15, all: 1 }));
const LONGEST = byDepth({ quick: 2 ** 13, ci: 2 ** 14, all: 2 ** 21 });

/** Checks a length under a random key and message, and under all ones. */
function checkLength(candidate, length) {
  const { keyLength } = candidate.facts;
  agree(candidate, pattern('lcg', keyLength, length), pattern('lcg', length));
  agree(candidate, pattern('ones', keyLength), pattern('ones', length));
}

function checkSplits(candidate, runs) {
  const size = fc.oneof(fc.nat(3), fc.nat(300), fc.constantFrom(60, 64, 240, 256), fc.nat(20_000));
  const steps = fc.array(fc.tuple(size, fc.boolean()), { maxLength: 40, size: 'max' });
  holds(share(runs), keysFor(candidate.facts), messages, steps, (key, message, pieces) => {
    const feed = (first) => {
      let hasher = first;
      let at = 0;
      for (const [length, cloned] of pieces) {
        hasher.update(message.subarray(at, at + length));
        at += length;
        if (cloned && hasher.clone) {
          const original = hasher;
          hasher = original.clone();
          original.update('only in the original').digest();
        }
      }
      return hasher.update(message.subarray(at)).digest('hex');
    };
    agree(candidate, key, message, {
      hasher: (algorithm) => feed(algorithm.create(key)),
      'prepared hasher': (algorithm) => feed(keyed(algorithm, key).create()),
    });
  });
}

describe.each(named.map((candidate) => [candidate.name, candidate]))('%s', (_, candidate) => {
  const keys = keysFor(candidate.facts);

  test('lengths to 4,200 bytes', () => {
    const [everyUpTo, step] = byDepth({ quick: [17, 521], ci: [300, 61], all: [0, 1] });
    for (let length = 0; length <= 4200; length++) {
      if (length <= everyUpTo || length % step === 0) checkLength(candidate, length);
    }
  });

  test('lengths around each power of two, in bytes and in blocks', () => {
    const blockSize = candidate.reference.field?.blockSize ?? 16;
    for (let power = 2 ** 13; power <= LONGEST; power *= 2) {
      const steps = power <= 2 ** 17 ? [1, 16, 63, 64, 65, 192, 256, 257] : [1, 64];
      for (const size of new Set([power, (power / 16) * blockSize])) {
        for (const step of sample([0, ...steps, ...steps.map((n) => -n)], 3)) {
          checkLength(candidate, size + step);
        }
      }
    }
  });

  test('any key and message', () => {
    holds(share(300), keys, messages, (key, message) => agree(candidate, key, message));
  });

  test('any split into updates, going on with a clone at any point', () => {
    checkSplits(candidate, 300);
  });

  test('any alignment, among bytes that must not be read', () => {
    const placed = (bytes, offset) => {
      const surroundings = new Uint8Array(offset + bytes.length + 64).fill(0xa5);
      surroundings.set(bytes, offset);
      return surroundings.subarray(offset, offset + bytes.length);
    };
    for (let offset = 0; offset < 64; offset += byDepth({ quick: 7, all: 1 })) {
      const lengths = fc.nat(1500).map((length) => length + offset);
      holds(share(8), keys, bytesOf(lengths), (key, message) =>
        agree(candidate, placed(key, 63 - offset), placed(message, offset)),
      );
    }
  });
});

for (const prime of [1305, 1271]) {
  describe.each(Array.from({ length: 16 }, (_, i) => i + 1))(
    `decbrwhash with %i streams and the prime ${prime}`,
    (streams) => {
      const candidate = decimated(prime, streams);
      const rowSize = streams * candidate.reference.field.blockSize;

      test('lengths around counts of rows to 36, and a long one', () => {
        for (let rows = 1; rows <= 36; rows += byDepth({ quick: 17, ci: 5, all: 1 })) {
          for (const step of [-rowSize + 1, -1, 0]) checkLength(candidate, rows * rowSize + step);
        }
        // At 2 MiB it is past a prepared key's powers.
        agree(candidate, pattern('lcg', 16), pattern('lcg', LONGEST + rowSize + 1));
      });

      test('any split into updates', () => checkSplits(candidate, 20));
    },
  );
}

test("the reference's shortcut for a repeating message gives the plain result", () => {
  const key = pattern('lcg', 32);
  const period = pattern('lcg', 1024);
  for (const length of [1025, 8191, 8192, 8193, 16_383 - 64, 20_000]) {
    const whole = new Uint8Array(length).map((_, i) => period[i % 1024]);
    expect(references.mac(key, period, length)).toEqual(references.mac(key, whole));
  }
});
