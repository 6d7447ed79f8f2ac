// Writes and checks the registered claims of RFC 7519, 4.1.
import { wrongType } from '../arguments.js';
import { argumentError } from '../errors.js';
import { currentTime, readExpiry, readTime } from '../expiry.js';
import { VerificationError } from '../index.js';
import type { Policy } from './arguments.js';
import type { JwtSignOptions } from './types.js';

type Claims = Record<string, unknown>;

export const refusal = (problem: string, claim?: VerificationError['claim']): Error =>
  Object.assign(new VerificationError(`verify: the token ${problem}`), claim && { claim });

const isText = (value: unknown): boolean => typeof value === 'string';
const isNumber = (value: unknown): value is number => Number.isFinite(value);

function namesAudience(aud: unknown, { audience }: Policy): boolean {
  const isOurs = (name: unknown): boolean =>
    typeof audience === 'object' ? audience.includes(name as string) : name === audience;
  if (!Array.isArray(aud)) return isOurs(aud);
  return aud.every(isText) && aud.some(isOurs);
}

/** The times come last, so a token that fails for one of them has the right issuer and audience. */
export function checkClaims(claims: Claims, now: number, policy: Policy): void {
  const { iss, aud, iat, nbf, exp } = claims;
  const { issuer, audience, clockTolerance } = policy;
  if (iss !== issuer && (issuer || !isText(iss))) throw refusal('is not from this issuer', 'iss');
  if (!namesAudience(aud, policy)) {
    const unset = 'has an aud, so jwt needs the option audience';
    throw refusal(audience === undefined ? unset : 'is not for this audience', 'aud');
  }
  if (iat !== undefined && !isNumber(iat)) throw refusal('has an iat that is not a number');
  if (nbf !== undefined && !isNumber(nbf)) throw refusal('has an nbf that is not a number', 'nbf');
  if (exp !== undefined && !isNumber(exp)) throw refusal('has an exp that is not a number', 'exp');
  if (nbf !== undefined && now + clockTolerance < nbf) throw refusal('is not valid yet', 'nbf');
  if (exp !== undefined && now - clockTolerance >= exp) throw refusal('has expired', 'exp');
  if (exp === undefined && policy.requireExpiry)
    throw refusal('has no exp (requireExpiry: false allows that)', 'exp');
}

/** A Map would lose its entries, and a `toJSON` would leave out the expiry. Any realm's objects pass. */
function isPlain(value: unknown): value is Claims {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  const isLiteral = prototype === null || Object.getPrototypeOf(prototype) === null;
  return isLiteral && typeof (value as Claims).toJSON !== 'function';
}

const unfit = (claim: string, option: string): Error =>
  argumentError(RangeError, 'sign', `claims.${claim}`, `must be text, and match jwt's ${option}`);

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
  const { iss, aud, nbf } = claims;
  if (iss !== undefined && !(issuer ? iss === issuer : isText(iss))) throw unfit('iss', 'issuer');
  if (aud !== undefined && !(audience ? namesAudience(aud, policy) : [aud].flat().every(isText)))
    throw unfit('aud', 'audience');
  if (nbf !== undefined) readTime('sign', 'claims.nbf', nbf);
  let added = `"iat":${Math.floor(now)}`;
  if (exp !== Infinity) added += `,"exp":${exp}`;
  if (issuer && iss === undefined) added += `,"iss":${JSON.stringify(issuer)}`;
  if (audience && aud === undefined) added += `,"aud":${JSON.stringify(audience)}`;
  const hasTimes = claims.iat !== undefined || claims.exp !== undefined;
  try {
    const json = JSON.stringify(hasTimes ? { ...claims, iat: undefined, exp: undefined } : claims);
    return `${json.slice(0, -1)}${json === '{}' ? '' : ','}${added}}`;
  } catch (cause) {
    const problem = 'must be JSON (do they hold a BigInt, or refer to themselves?)';
    throw argumentError(TypeError, 'sign', 'claims', problem, { cause });
  }
}
