import { fromBase64, fromHex } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { refuses } from '../support/errors.js';

test('either alphabet, with or without padding, and with white space around it', () => {
  for (let length = 0; length < 200; length++) {
    const bytes = pattern('lcg', length);
    const text = btoa(String.fromCharCode(...bytes));
    for (const each of [text, text.replaceAll('+', '-').replaceAll('/', '_')]) {
      expect(fromBase64(each)).toStrictEqual(bytes);
      expect(fromBase64(`\ufeff ${each.replaceAll('=', '')}\r\n`)).toStrictEqual(bytes);
    }
  }
});

test.each([
  ['????', TypeError, 'index 0 is not one'],
  [' QU JD', TypeError, 'index 3 is not one'],
  ['QQ==QQ==', TypeError, 'index 2 is not one'],
  ['Q===', TypeError, 'index 1 is not one'],
  ['QUJ\u0144', TypeError, 'index 3 is not one'],
  ['+/-_', TypeError, 'one alphabet'],
  ['QQ=', RangeError, 'a multiple of 4'],
  ['==', RangeError, 'a multiple of 4'],
  ['QUJDA', RangeError, 'cut short'],
  ['QR==', RangeError, 'cut short'],
  ['QUJ', RangeError, 'cut short'],
  [undefined, TypeError, 'must be a string, got undefined'],
])('%j is refused', (text, Type, cause) => {
  refuses(() => fromBase64(text), Type, cause);
});

describe.each([
  ['fromBase64', fromBase64, /[\w+/-]/, (bytes) => btoa(String.fromCharCode(...bytes))],
  ['fromHex', fromHex, /[\da-fA-F]/, hex],
])('%s', (_, decode, digit, encode) => {
  test.each([2047, 2048, 2049, 3071, 3072, 3073, 22_501])('%i bytes come back', (length) => {
    const bytes = pattern('lcg', length);
    expect(decode(encode(bytes))).toStrictEqual(bytes);
  });

  test('only a digit passes, in each place of a word', () => {
    for (const code of [...Array(0x180).keys(), 0xd800, 0xff21]) {
      const character = String.fromCharCode(code);
      for (let index = 4; index < 8; index++) {
        const call = () => decode(`${'a'.repeat(index)}${character}`.padEnd(12, 'a'));
        if (digit.test(character)) call();
        else expect(call).toThrow(`index ${index} is not one`);
      }
    }
  });

  test.each([4095, 4096, 4097, 9001])('the first wrong character is named, at %i', (index) => {
    const text = ` ${'a'.repeat(index - 1)}😀?`.padEnd(12_001, 'a');
    refuses(() => decode(text), TypeError, `index ${index} is not one`);
  });
});

test('two alphabets are refused however far apart they are', () => {
  refuses(() => fromBase64(`+${'A'.repeat(9998)}_`), TypeError, 'one alphabet');
});
