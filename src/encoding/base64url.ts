// What a token carries, in Base64url with no padding: the UTF-8 of text, or sealed bytes. Neither is a secret.
import { encodeUtf8 } from './utf8.js';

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

function asBinary(bytes: Uint8Array): string {
  let binary = '';
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return binary;
}

export const bytesToBase64url = (bytes: Uint8Array): string => spell(asBinary(bytes));

/** For well-formed text. */
export function textToBase64url(text: string): string {
  return isAscii(text) ? spell(text) : bytesToBase64url(encodeUtf8(text));
}

/** By the count of digits mod 4, those that may come last: their spare bits are zeros. */
const LAST_DIGITS = [undefined, '', 'AQgw', 'AEIMQUYcgkosw048'];

/** Undefined for anything but what `spell` gives. */
function binaryOf(digits: string): string | undefined {
  const { length } = digits;
  const endsWell = LAST_DIGITS[length % 4]?.includes(digits[length - 1]) ?? true;
  if (!endsWell || digits.includes('+') || digits.includes('/')) return undefined;
  try {
    const binary = atob(swap(swap(digits, '-', '+'), '_', '/'));
    // It skips white space and padding.
    return digitsFor(binary) === length ? binary : undefined;
  } catch {
    return undefined;
  }
}

function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Undefined unless it is UTF-8. Hermes and jsdom have no TextDecoder, and this is as strict. */
function textOf(binary: string): string | undefined {
  try {
    return decodeURIComponent(escape(binary));
  } catch {
    return undefined;
  }
}

export const tryDecodeUtf8 = (bytes: Uint8Array): string | undefined => textOf(asBinary(bytes));

/** Undefined for anything but what `bytesToBase64url` gives. */
export function base64urlToBytes(digits: string): Uint8Array | undefined {
  const binary = binaryOf(digits);
  return binary === undefined ? undefined : bytesOf(binary);
}

/** Undefined for anything but what `textToBase64url` gives. */
export function base64urlToText(digits: string): string | undefined {
  const binary = binaryOf(digits);
  return binary === undefined || isAscii(binary) ? binary : textOf(binary);
}
