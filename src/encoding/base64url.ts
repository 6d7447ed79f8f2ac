// Unpadded Base64url for a token's value or ciphertext. Those are public, so this uses the platform's
// `btoa` and `atob`, and adds only the alphabet and strictness. Keys and tags go through ./base64.ts.
import { decodeUtf8 } from '#text';
import { noBackendError } from '../errors.js';
import { fromBinaryString, toBinaryString } from '../hosts/text/binary-string.js';
import { encodeUtf8 } from './utf8.js';

const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);

/** Searching first is faster, since most text has nothing to replace. */
const replace = (text: string, from: string, to: string): string =>
  text.includes(from) ? text.replaceAll(from, to) : text;

const digitCount = (binary: string): number => Math.ceil((4 * binary.length) / 3);

/** Without this, `decode` would take every token for a forged one. */
function checkRuntime(): void {
  if (typeof atob === 'function' && typeof btoa === 'function') return;
  throw noBackendError('brwhash', 'this runtime has no atob and btoa, which tokens need');
}

function encode(binary: string): string {
  checkRuntime();
  const digits = btoa(binary).slice(0, digitCount(binary));
  return replace(replace(digits, '+', '-'), '/', '_');
}

/** The digits that may come last, by the count of digits mod 4. Their unused bits are zeros. */
const LAST_DIGITS = [undefined, '', 'AQgw', 'AEIMQUYcgkosw048'];

/** Undefined for anything but what `encode` returns, so that a token has only one valid encoding. */
function decode(digits: string): string | undefined {
  checkRuntime();
  const { length } = digits;
  const endsWell = LAST_DIGITS[length % 4]?.includes(digits[length - 1]) ?? true;
  if (!endsWell || digits.includes('+') || digits.includes('/')) return undefined;
  try {
    const binary = atob(replace(replace(digits, '-', '+'), '_', '/'));
    // `atob` skips white space and padding.
    return digitCount(binary) === length ? binary : undefined;
  } catch {
    return undefined;
  }
}

export const bytesToBase64url = (bytes: Uint8Array): string => encode(toBinaryString(bytes));

/** The text must be well-formed. */
export function textToBase64url(text: string): string {
  return isAscii(text) ? encode(text) : bytesToBase64url(encodeUtf8(text));
}

export function base64urlToBytes(digits: string): Uint8Array | undefined {
  const binary = decode(digits);
  return binary === undefined ? undefined : fromBinaryString(binary);
}

export function base64urlToText(digits: string): string | undefined {
  const binary = decode(digits);
  return binary === undefined || isAscii(binary) ? binary : tryDecodeUtf8(fromBinaryString(binary));
}

/** Undefined unless the bytes are UTF-8. */
export function tryDecodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decodeUtf8(bytes);
  } catch {
    return undefined;
  }
}
