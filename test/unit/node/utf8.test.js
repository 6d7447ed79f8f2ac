// The addon's UTF-8 decoder, beside TextDecoder.
import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nativeDecoder } from '../../../src/backends/native/utf8.ts';
import { tryDecodeUtf8 } from '../../../src/encoding/utf8.ts';
import { utf8 } from '../../support/bytes.js';
import { loadAddon } from '../../support/process.js';
import { SLOT_SIZE } from '../../support/slot.js';

const memory = new ArrayBuffer(SLOT_SIZE);
const decode = nativeDecoder(loadAddon(), memory);
const isWiped = () => Buffer.from(memory).equals(Buffer.alloc(SLOT_SIZE));

test('every character comes back', () => {
  for (let first = 0; first < 0x110000; first += 0x800) {
    if (first === 0xd800) continue;
    const points = Array.from({ length: 0x800 }, (_, i) => first + i);
    const text = 'a'.repeat((first >> 11) % 16) + String.fromCodePoint(...points);
    expect(decode(utf8(text)) === text, `from U+${first.toString(16)}`).toBe(true);
  }
  expect(isWiped()).toBe(true);
});

/** Both sides of each limit in table 3-7 of the Unicode Standard. */
const EDGES = [
  0x00, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef,
  0xf0, 0xf1, 0xf4, 0xf5, 0xff,
];

test('any four bytes are refused or decoded as TextDecoder does it, also across a step', () => {
  const wrong = [];
  for (let i = 0; i < EDGES.length ** 4; i++) {
    const four = [0, 1, 2, 3].map((j) => EDGES[Math.floor(i / EDGES.length ** j) % EDGES.length]);
    for (const before of [0, 12, 13, 14, 15]) {
      const bytes = new Uint8Array(before + 4 + (i % 2) * 20).fill(0x61);
      bytes.set(four, before);
      if (decode(bytes) !== (isUtf8(bytes) ? tryDecodeUtf8(bytes) : undefined)) wrong.push(bytes);
    }
  }
  expect(wrong.slice(0, 3)).toEqual([]);
  expect(isWiped()).toBe(true);
});

test('so is any text, whole or cut', () => {
  const run = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 9 }),
    fc.string({ maxLength: 50, size: 'max' }),
  );
  const property = fc.property(fc.array(run), fc.nat(3), fc.nat(3), (runs, front, back) => {
    const whole = utf8(runs.join(''));
    for (const bytes of [whole, whole.subarray(front, whole.length - back)]) {
      expect(decode(bytes)).toBe(tryDecodeUtf8(bytes));
    }
  });
  fc.assert(property, { seed: 41, numRuns: 1000 });
  expect(isWiped()).toBe(true);
});

test.each([0, 32_735, 32_736, 32_737, 49_152])('a text of %i bytes comes back', (length) => {
  for (const text of ['a'.repeat(length), length > 0 ? `\ufeff${'a'.repeat(length - 3)}` : '']) {
    expect(decode(utf8(text)) === text).toBe(true);
    expect(isWiped()).toBe(true);
  }
});
