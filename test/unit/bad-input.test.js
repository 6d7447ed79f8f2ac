import { fromHex, mac } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { sampleSubjects } from '../support/depth.js';
import { errorOf, refuses } from '../support/errors.js';
import { hasFixedKey, takesParts } from '../support/shapes.js';
import { keyed, subjects } from '../support/subjects.js';

function notBytes(length) {
  return [
    ...[null, 7, 7n, true, Symbol(), () => {}, {}, Array(length).fill(0), Object('text')],
    {
      length,
      byteLength: length,
      buffer: new ArrayBuffer(length),
      [Symbol.toStringTag]: 'Uint8Array',
    },
    Object.create(Uint8Array.prototype),
    Object.create(ArrayBuffer.prototype),
    new Proxy(new Uint8Array(length), {}),
  ];
}

function outOfBounds(length) {
  const view = new Uint8Array(new ArrayBuffer(length, { maxByteLength: length }), 0, length);
  view.buffer.resize(1);
  return view;
}

function gone(length) {
  return [
    detached(new Uint8Array(length)),
    outOfBounds(length),
    detached(new Uint32Array(length / 4)),
    detached(new DataView(new ArrayBuffer(length))),
    detached(new ArrayBuffer(length)),
  ];
}

const sampled = sampleSubjects(subjects);

describe.each(sampled.map((subject) => [subject.title, subject]))(
  '%s',
  (_, { algorithm, key, expected }) => {
    const { name, keyLength, outputLength } = algorithm;
    const prepared = keyed(algorithm, key);
    const message = takesParts(algorithm) ? 'message[1]' : 'message';

    if (name.startsWith('hmac')) {
      test('a bad key of any length', () => {
        const { verify, create, withKey, batch } = algorithm;
        for (const use of [algorithm, verify, create, withKey, (bad) => batch(bad, [])]) {
          for (const bad of [undefined, ...notBytes(8)]) {
            refuses(() => use(bad, 'x'), TypeError, `${name}: key must be a string`);
          }
          for (const bad of gone(8))
            refuses(() => use(bad, 'x'), TypeError, `${name}: key is detached`);
        }
      });
    }

    if (hasFixedKey(algorithm)) {
      test('a bad key', () => {
        const uses = [(bad) => algorithm(bad, 'x'), algorithm.create, algorithm.withKey];
        for (const use of uses.filter(Boolean)) {
          for (const bad of [undefined, 'k'.repeat(keyLength), ...notBytes(keyLength)]) {
            refuses(() => use(bad), TypeError, `${name}: key must be ${keyLength} bytes`);
          }
          for (const bad of gone(keyLength))
            refuses(() => use(bad), TypeError, `${name}: key is detached`);
          for (const length of [0, keyLength - 1, keyLength + 1]) {
            refuses(
              () => use(new Uint8Array(length)),
              RangeError,
              `${name}: key must be ${keyLength} bytes, got ${length}`,
            );
          }
          refuses(() => use(new Uint16Array(keyLength)), RangeError, `got ${2 * keyLength}`);
        }
      });
    }

    test('a bad message or output, with the key and the hasher usable afterwards', () => {
      const hasher = algorithm.create(key).update('before ');

      for (const [argument, use] of [
        [message, (bad) => algorithm(key, bad)],
        [message, prepared],
        ['data', (bad) => hasher.update(bad)],
      ]) {
        for (const bad of [undefined, ...notBytes(8)]) {
          refuses(() => use(bad), TypeError, `${name}: ${argument} must be a string`);
        }
        for (const bad of gone(8))
          refuses(() => use(bad), TypeError, `${name}: ${argument} is detached`);
      }

      for (const use of [
        (bad) => algorithm(key, 'x', bad),
        (bad) => prepared('x', bad),
        (bad) => hasher.digest(bad),
      ]) {
        const otherTypes = [Int8Array, Uint8ClampedArray, ArrayBuffer].map(
          (Type) => new Type(outputLength),
        );
        for (const bad of ['', 'utf8', 'HEX', ...otherTypes, ...notBytes(outputLength)]) {
          refuses(() => use(bad), TypeError, `${name}: output must be 'hex'`);
        }
        for (const bad of gone(outputLength).slice(0, 2)) {
          refuses(() => use(bad), TypeError, `${name}: output is detached`);
        }
        for (const length of [0, outputLength - 1, outputLength + 1]) {
          refuses(
            () => use(new Uint8Array(length)),
            RangeError,
            `${name}: output must be ${outputLength} bytes, got ${length}`,
          );
        }
      }

      expect(hasher.update('after').digest('hex')).toBe(expected(utf8('before after')));
      expect(prepared('x', 'hex')).toBe(expected(utf8('x')));
    });
  },
);

test('a key that is still hex gets a hint, and is never printed', () => {
  const text = hex(pattern('lcg', 32));
  expect(errorOf(() => mac(utf8(text), 'x')).message).toBe(
    'mac: key must be 32 bytes, got 64 (is it still hex text? decode it with fromHex)',
  );
  refuses(() => mac(text, 'x'), TypeError, 'fromHex');
  for (const action of [
    () => mac(text, 'x'),
    () => mac(fromHex(text), 'x', text),
    () => fromHex(`${text}g0`),
    () => fromHex(`${text}0`),
  ]) {
    expect(errorOf(action).message).not.toContain(text.slice(0, 6));
  }
});

test('fromHex refuses all but hex', () => {
  for (const bad of [undefined, ...notBytes(2), utf8('00')]) {
    refuses(() => fromHex(bad), TypeError, 'fromHex: text must be a string');
  }
  refuses(() => fromHex('abc'), RangeError, 'even number of digits, got 3');
  refuses(() => fromHex('  00 11'), TypeError, 'index 4');
  refuses(() => fromHex('0x00'), TypeError, 'leave out the 0x');

  let accepted = '';
  for (let code = 0; code < 0x10000; code++) {
    const character = String.fromCharCode(code);
    try {
      fromHex(`0${character}00`);
      accepted += character;
    } catch {}
  }
  expect(accepted).toBe('0123456789ABCDEFabcdef');
});
