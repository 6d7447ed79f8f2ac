import { fromBase64 } from 'brwhash';
import { expect, test } from 'vitest';
import { pattern } from '../support/bytes.js';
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
