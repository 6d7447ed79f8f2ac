// Writes and checks the registered claims of RFC 7519, 4.1.
import { wrongType } from '../arguments.js';
import { argumentError } from '../errors.js';
import { currentTime, readExpiry, readTime } from '../expiry.js';
import { VerificationError } from '../index.js';
import type { Policy } from './arguments.js';
import type { JwtSignOptions } from './types.js';

type Claims = Record<string, unknown>;

export function refusal(problem: string, claim?: VerificationError['claim']): Error {
  return Object.assign(new VerificationError(`verify: the token ${problem}`), claim && { claim });
}

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function namesAudience(aud: unknown, { audience }: Policy): boolean {
  const isOurs = (name: unknown): boolean =>
    typeof audience === 'object' ? audience.includes(name as string) : name === audience;
  if (!Array.isArray(aud)) return isOurs(aud);
  return aud.every((name) => typeof name === 'string') && aud.some(isOurs);
}

/** `exp` comes after the parties, so that a token which fails for it is one that was meant for us. */
export function checkClaims(
  { iss, aud, iat, nbf, exp }: Claims,
  now: number,
  policy: Policy,
): void {
  const { issuer, audience, clockTolerance } = policy;
  if (issuer !== undefined && iss !== issuer) throw refusal('is not from this issuer', 'iss');
  if (!namesAudience(aud, policy)) {
    const unset = 'has an aud, so jwt needs the option audience';
    throw refusal(audience === undefined ? unset : 'is not for this audience', 'aud');
  }
  if (iat !== undefined && !isNumber(iat)) throw refusal('has an iat that is not a number');
  if (nbf !== undefined) {
    if (!isNumber(nbf)) throw refusal('has an nbf that is not a number', 'nbf');
    if (now + clockTolerance < nbf) throw refusal('is not valid yet', 'nbf');
  }
  if (exp !== undefined) {
    if (!isNumber(exp)) throw refusal('has an exp that is not a number', 'exp');
    if (now - clockTolerance >= exp) throw refusal('has expired', 'exp');
  } else if (policy.requireExpiry) {
    throw refusal('has no exp (requireExpiry: false allows that)', 'exp');
  }
}

/** A Map would lose its entries, and a `toJSON` would leave out the expiry. Any realm's objects pass. */
function isPlain(value: unknown): value is Claims {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  const isLiteral = prototype === null || Object.getPrototypeOf(prototype) === null;
  return isLiteral && typeof (value as Claims).toJSON !== 'function';
}

const conflict = (claim: string, option: string): Error =>
  argumentError(RangeError, 'sign', `claims.${claim}`, `must match the ${option} given to jwt`);

/** Returns the JSON of the claims, with those that `sign` adds. */
export function writeClaims(claims: unknown, options: JwtSignOptions, policy: Policy): string {
  if (!isPlain(claims)) throw wrongType('sign', 'claims', 'a plain object with no toJSON', claims);
  const { issuer, audience } = policy;
  const now = currentTime();
  const exp = readExpiry('sign', options, now);
  if (exp === Infinity && policy.requireExpiry) {
    const problem = 'may have an expiry of Infinity only if jwt was given requireExpiry: false';
    throw argumentError(RangeError, 'sign', 'options', problem);
  }
  const { iss = issuer, aud = audience, nbf } = claims;
  if (issuer !== undefined && iss !== issuer) throw conflict('iss', 'issuer');
  if (audience !== undefined && aud !== audience && !namesAudience(aud, policy))
    throw conflict('aud', 'audience');
  if (nbf !== undefined) readTime('sign', 'claims.nbf', nbf);
  try {
    const iat = Math.floor(now);
    return JSON.stringify({ ...claims, iat, exp: exp === Infinity ? undefined : exp, iss, aud });
  } catch (cause) {
    const problem = 'must be JSON (do they hold a BigInt, or a circle?)';
    throw argumentError(TypeError, 'sign', 'claims', problem, { cause });
  }
}
