// Unpadded Base64url for a token's value or ciphertext. Those are public, so the platform encodes them,
// and this adds only strictness. Keys and tags go through ./base64.ts.
//
// All bytes pass through one array, so a view that is returned here lasts until the next call.
import { argumentError } from '../errors.js';
import { type Base64url, base64urlOn } from '../hosts/text/base64url.js';
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';

/** The most characters of a text, or of its digits. */
const MAX_LENGTH = 2 ** 16;

export const isShortText = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= MAX_LENGTH;

/** For a token, or for the argument that goes into one. */
export function checkLength(caller: string, argument: string, text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const problem = `is too long: the result may have at most ${MAX_LENGTH} characters`;
  throw argumentError(RangeError, caller, argument, problem);
}

interface Workspace extends Base64url {
  readonly bytes: Uint8Array;
}

let made: Workspace | undefined;

function createWorkspace(): Workspace {
  // The 64 are for a cipher's nonce and tag.
  const bytes = new Uint8Array(BYTES_PER_UNIT * MAX_LENGTH + 64);
  return { bytes, ...base64urlOn(bytes) };
}

const workspace = (): Workspace => (made ??= createWorkspace());

export function bytesToBase64url(given: Uint8Array): string {
  const { bytes, encode } = workspace();
  bytes.set(given);
  return encode(given.length);
}

/** Returns the text's UTF-8 too. The text must be well-formed. */
export function textToBase64url(text: string): { utf8: Uint8Array; digits: string } {
  const { bytes, encode } = workspace();
  const length = writeUtf8(text, bytes, 0);
  return { utf8: bytes.subarray(0, length), digits: encode(length) };
}

/** Undefined for digits that the functions above do not return, so that a token has only one valid encoding. */
export function base64urlToBytes(digits: string): Uint8Array | undefined {
  const { bytes, encode, decode } = workspace();
  let length: number;
  try {
    length = decode(digits);
  } catch {
    return undefined;
  }
  // Decoders differ in what they skip and accept.
  return encode(length) === digits ? bytes.subarray(0, length) : undefined;
}
