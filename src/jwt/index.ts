// JSON Web Tokens (RFC 7519) in the compact form of RFC 7515, with the precautions of RFC 8725.
import { checkOptions, readText } from '../arguments.js';
import { DECODER, type Decoder } from '../decoder.js';
import { DISPOSE } from '../dispose.js';
import * as base64url from '../encoding/base64url.js';
import { destroyedError } from '../errors.js';
import { readTime } from '../expiry.js';
import { backend, type Message } from '../index.js';
import { indexOfSigner, shortSecretError } from '../secrets.js';
import { prepareKeys, readPolicy } from './arguments.js';
import { checkClaims, refusal, writeClaims } from './claims.js';
import type { Jwt, JwtClaims, JwtOptions, JwtSignOptions } from './types.js';

const SIGN_OPTIONS = ['expiresIn', 'expiresAt', 'keyId'];
const VERIFY_OPTIONS = ['now'];

const encodePart = (argument: string, json: string): string =>
  base64url.textToBase64url(base64url.checkLength('sign', argument, json)).digits;

/** Returns undefined unless the part is a JSON object, in strict Base64url and UTF-8. */
function decodePart(part: string, decodeUtf8: Decoder): Record<string, unknown> | undefined {
  const bytes = base64url.base64urlToBytes(part);
  try {
    const value = JSON.parse((bytes && decodeUtf8(bytes)) ?? '');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Signs and verifies JWTs with HS256, HS384 or HS512. `secrets` is one secret, or an array of them,
 * newest first: the first signs, and any verifies. Text is used as its UTF-8, and never decoded.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { jwt } from 'brwhash/jwt';
 *
 * const tokens = jwt(mac.generateKey('hex'), { issuer: 'api', audience: 'shop' });
 * const token = tokens.sign({ sub: '7' }, { expiresIn: '15m' });
 * console.log(tokens.verify(token).sub === '7'); // true
 * ```
 */
export function jwt<Claims extends object = Record<string, unknown>>(
  secrets: Message | undefined | readonly (Message | undefined)[],
  options: JwtOptions = {},
): Jwt<Claims> {
  const policy = readPolicy(options);
  const decodeUtf8: Decoder = Reflect.get(backend(), DECODER);
  const headerFor = (kid?: string): string =>
    encodePart('keyId', JSON.stringify({ alg: policy.algorithm, typ: 'JWT', kid }));
  const usualHeader = headerFor();
  // Most tokens repeat the header of the one before, which need not be parsed again.
  let accepted = usualHeader;
  const { keys, firstLength } = prepareKeys(secrets, policy.algorithm);

  function checkNotDestroyed(caller: string): void {
    if (keys.length === 0) throw destroyedError(caller, 'the keys have been destroyed');
  }

  function checkHeader(part: string): void {
    const header = decodePart(part, decodeUtf8);
    if (header?.alg !== policy.algorithm) throw refusal(`does not name ${policy.algorithm}`);
    if ('crit' in header) throw refusal('has crit in its header, and no extension is supported');
    accepted = part;
  }

  function sign(claims: unknown, given = {} as JwtSignOptions): string {
    checkNotDestroyed('sign');
    const [key, least] = [keys[0], keys[0].outputLength]; // RFC 7518, 3.2
    if (firstLength < least) throw shortSecretError('sign', 'secrets[0]', least, firstLength);
    checkOptions('sign', SIGN_OPTIONS, given);
    const { keyId } = given;
    const header = keyId === undefined ? usualHeader : headerFor(readText('sign', 'keyId', keyId));
    const input = `${header}.${encodePart('claims', writeClaims(claims, given, policy))}`;
    return base64url.checkLength('sign', 'claims', `${input}.${key(input, 'base64url')}`);
  }

  function verify(token: unknown, given: { readonly now?: unknown } = {}): Claims & JwtClaims {
    checkNotDestroyed('verify');
    checkOptions('verify', VERIFY_OPTIONS, given);
    const now = readTime('verify', 'now', given.now);
    if (!base64url.isShortText(token)) throw refusal('is not a string, or is too long');
    const first = token.indexOf('.');
    const second = token.indexOf('.', first + 1);
    if (second < 0 || indexOfSigner(keys, token.slice(0, second), token.slice(second + 1)) < 0)
      throw refusal(`is not authentic under ${policy.algorithm}, or has other text around it`);

    const header = token.slice(0, first);
    if (header !== accepted) checkHeader(header);
    const claims = decodePart(token.slice(first + 1, second), decodeUtf8);
    if (claims === undefined) throw refusal('does not hold a JSON object');
    checkClaims(claims, now, policy);
    return claims as Claims & JwtClaims;
  }

  function destroy(): void {
    for (const key of keys.splice(0)) key.destroy();
  }
  return Object.freeze({ sign, verify, destroy, [DISPOSE]: destroy });
}
