// JWTs with any header and payload, built without the package.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8 } from './bytes.js';

export const SECRET = 'a secret that is long enough for HS512, which needs sixty-four bytes';

export function base64url(data) {
  const bytes = typeof data === 'string' ? utf8(data) : data;
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('=', '').replaceAll('+', '-').replaceAll('/', '_');
}

export function tokenOf(header, payload, tagOf = (input) => hmac(sha256, utf8(SECRET), input)) {
  const input = `${base64url(header)}.${base64url(payload)}`;
  return `${input}.${base64url(tagOf(utf8(input)))}`;
}

/** The header and the payload, as text. */
export const partsOf = (token) =>
  token
    .split('.', 2)
    .map((part) => atob(part.replaceAll('-', '+').replaceAll('_', '/')))
    .map((binary) => new TextDecoder().decode(Uint8Array.from(binary, (c) => c.charCodeAt(0))));
