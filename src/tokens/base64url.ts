// A token's value: the UTF-8 of text, in Base64url with no padding. It is no secret.
import { utf8Of } from '../encoding/utf8.js';

const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);

/** Looking first is faster, since most text has none. */
const swap = (text: string, from: string, to: string): string =>
  text.includes(from) ? text.replaceAll(from, to) : text;

/** `binary` has one character for each byte. */
const digitsFor = (binary: string): number => Math.ceil((4 * binary.length) / 3);

function spell(binary: string): string {
  const digits = btoa(binary).slice(0, digitsFor(binary));
  return swap(swap(digits, '+', '-'), '/', '_');
}

/** For well-formed text. */
export function encodeValue(text: string): string {
  if (isAscii(text)) return spell(text);
  let binary = '';
  for (const byte of utf8Of(text)) binary += String.fromCharCode(byte);
  return spell(binary);
}

/** By the count of digits mod 4, those that may come last: their spare bits are zeros. */
const LAST_DIGITS = [undefined, '', 'AQgw', 'AEIMQUYcgkosw048'];

/** Undefined for anything but what `encodeValue` gives. */
export function decodeValue(digits: string): string | undefined {
  const { length } = digits;
  const endsWell = LAST_DIGITS[length % 4]?.includes(digits[length - 1]) ?? true;
  if (!endsWell || digits.includes('+') || digits.includes('/')) return undefined;
  try {
    const binary = atob(swap(swap(digits, '-', '+'), '_', '/'));
    // It skips white space and padding.
    if (digitsFor(binary) !== length) return undefined;
    if (isAscii(binary)) return binary;
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
