import { algorithms } from 'brwhash';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holds, keysFor, messages } from '../support/arbitraries.js';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { allGive, decimated, named } from '../support/candidates.js';
import { byDepth } from '../support/depth.js';
import { refuses } from '../support/errors.js';

test('only the universal hashes over a prime have bits', () => {
  for (const { name, reference } of named) {
    const { kind, bits } = algorithms[name];
    expect(bits !== undefined).toBe(kind === 'universal' && 'field' in reference);
  }
});

const candidates = [...named, decimated(1305, 3), decimated(1271, 13)].filter(
  ({ facts }) => facts.bits,
);

describe.each(candidates.map((candidate) => [candidate.name, candidate]))('%s', (name, subject) => {
  const key = pattern('lcg', subject.facts.keyLength);
  const check = (ownKey, message, bitLength) =>
    allGive(subject, hex(subject.reference(ownKey, message, bitLength)), ownKey, message, {
      [`${bitLength} bits`]: (hash) => hash.bits(ownKey, message, bitLength, 'hex'),
    });

  test('every length to 2,100 bits, whatever the bits that follow', () => {
    const message = pattern('ones', 300);
    for (let bitLength = 0; bitLength <= 2100; bitLength += byDepth({ quick: 11, all: 1 })) {
      check(key, message.subarray(0, Math.ceil(bitLength / 8)), bitLength);
      if (bitLength % 7 === 0) check(key, message, bitLength);
    }
    expect(message).toEqual(pattern('ones', 300));
  });

  test('any key, message and length', () => {
    holds(
      byDepth({ quick: 10, all: 100 }),
      keysFor(subject.facts),
      messages,
      fc.nat(200),
      (ownKey, message, cut) => check(ownKey, message, Math.max(0, 8 * message.length - cut)),
    );
  });

  test('any type of message and output', () => {
    const text = 'héllo, wörld';
    const bytes = utf8(text);
    const expected = subject.reference(key, bytes, 8 * bytes.length - 3);
    for (const [, hash] of subject.versions) {
      for (const message of [text, bytes.slice().buffer, new Uint16Array(bytes.slice().buffer)]) {
        expect(hash.bits(key, message, 8 * bytes.length - 3)).toEqual(expected);
      }
      const output = new Uint8Array(hash.outputLength);
      expect(hash.bits(key, text, 8 * bytes.length - 3, output)).toBe(output);
      expect(output).toEqual(expected);
    }
  });

  test('bad input names its argument', () => {
    const { bits } = subject.facts;
    const blames = (args, Type, argument) =>
      refuses(() => bits(...args), Type, `${name}: ${argument} `);
    for (const bad of [undefined, null, '8', 8n, [8], Object(8)]) {
      blames([key, 'ab', bad], TypeError, 'bitLength');
    }
    for (const bad of [-1, 17, 1.5, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 32 + 8]) {
      blames([key, 'ab', bad], RangeError, 'bitLength');
    }
    blames([key.subarray(1), 'ab', 9], RangeError, 'key');
    blames([key, 7, 0], TypeError, 'message');
    blames([key, detached(new Uint8Array(2)), 0], TypeError, 'message');
    blames([key, 'ab', 9, 'utf8'], TypeError, 'output');
  });
});
