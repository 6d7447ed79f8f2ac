// Checks the arguments of `jwt`.
import { checkNumber, checkOptions, readBinding, readText, wrongType } from '../arguments.js';
import { argumentError } from '../errors.js';
import { secondsIn } from '../expiry.js';
import { hmacSha256, hmacSha384, hmacSha512 } from '../index.js';
import { readSecrets, wipeSecrets } from '../secrets.js';
import type { JwtOptions } from './types.js';

const HMACS = { HS256: hmacSha256, HS384: hmacSha384, HS512: hmacSha512 };
const OPTIONS = ['algorithm', 'issuer', 'audience', 'clockTolerance', 'requireExpiry'];

export type Policy = ReturnType<typeof readPolicy>;

function readName(argument: string, value: unknown): string {
  if (value !== '') return readText('jwt', argument, value);
  throw argumentError(RangeError, 'jwt', argument, 'must not be empty (is it unset?)');
}

function readAudience(audience: unknown): string | string[] | undefined {
  if (audience === undefined) return undefined;
  if (!Array.isArray(audience)) return readName('audience', audience);
  if (audience.length === 0)
    throw argumentError(RangeError, 'jwt', 'audience', 'must not be empty');
  return Array.from(audience, (name, i) => readName(`audience[${i}]`, name));
}

function readTolerance(value: unknown = 0): number {
  const seconds = typeof value === 'string' ? secondsIn('jwt', 'clockTolerance', value) : value;
  const expected = 'from 0 to 3600 seconds (not milliseconds)';
  checkNumber('jwt', 'clockTolerance', expected, seconds, (n) => n >= 0 && n <= 3600);
  return seconds;
}

export function readPolicy(options: JwtOptions) {
  checkOptions('jwt', OPTIONS, options);
  const { algorithm = 'HS256', requireExpiry = true } = options;
  if (!Object.keys(HMACS).includes(algorithm))
    throw argumentError(TypeError, 'jwt', 'algorithm', "must be 'HS256', 'HS384' or 'HS512'");
  if (typeof requireExpiry !== 'boolean')
    throw wrongType('jwt', 'requireExpiry', 'true or false', requireExpiry);
  const given = readBinding('jwt', options, 'issuer');
  const issuer = given === undefined ? undefined : readName('issuer', given);
  const audience = readAudience(readBinding('jwt', options, 'audience'));
  const clockTolerance = readTolerance(options.clockTolerance);
  return { algorithm, issuer, audience, clockTolerance, requireExpiry };
}

/** Whether the secret holds this ASCII text. Only the result decides a branch. */
function holds(secret: Uint8Array, text: string): boolean {
  let found = 0;
  for (let at = 0; at + text.length <= secret.length; at++) {
    let difference = 0;
    for (let i = 0; i < text.length; i++) difference |= secret[at + i] ^ text.charCodeAt(i);
    found |= (difference - 1) >>> 31;
  }
  return found === 1;
}

/** Anyone could sign with the PEM that a program for RS256 verifies with: RFC 8725, 2.1. */
const isPublic = (secret: Uint8Array): boolean =>
  holds(secret, 'PUBLIC KEY-----') || holds(secret, 'CERTIFICATE-----');

export function prepareKeys(secrets: unknown, algorithm: keyof typeof HMACS) {
  const copies = readSecrets('jwt', Array.isArray(secrets) ? secrets : [secrets], 1);
  try {
    const index = copies.findIndex(isPublic);
    const problem = 'must be a shared secret, got a public key (RS256 and ES256 are not supported)';
    if (index >= 0) throw argumentError(TypeError, 'jwt', `secrets[${index}]`, problem);
    const keys = copies.map((secret) => HMACS[algorithm].withKey(secret));
    return { keys, firstLength: copies[0].length };
  } finally {
    wipeSecrets(copies);
  }
}
