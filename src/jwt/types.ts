import type { Duration, Expiry } from '../types/expiry.js';

/** The options of `jwt`. */
export interface JwtOptions {
  /** `'HS256'` by default. A token that names any other fails. */
  readonly algorithm?: 'HS256' | 'HS384' | 'HS512' | undefined;
  /** The `iss` that `sign` adds and `verify` requires. */
  readonly issuer?: string;
  /** The `aud` that `sign` adds. `verify` requires it or, of an array, any one. */
  readonly audience?: string | readonly string[];
  /** How far clocks may differ, for `exp` and `nbf`: seconds or `'30s'`, up to an hour. */
  readonly clockTolerance?: Duration | number | undefined;
  /** Set this to `false` to allow tokens that never expire. */
  readonly requireExpiry?: boolean | undefined;
}

/** The options of `sign`. Give either `expiresIn` or `expiresAt`. */
export type JwtSignOptions = Expiry & {
  /** The header's `kid`, for other verifiers. `verify` never picks a key by it. */
  readonly keyId?: string | undefined;
};

/** The registered claims that `sign` and `verify` act on. Times are in Unix seconds. */
export interface JwtClaims {
  /** Who issued the token. */
  iss?: string;
  /** Who the token is for. */
  aud?: string | string[];
  /** When the token was signed. */
  iat?: number;
  /** When the token becomes valid. */
  nbf?: number;
  /** When the token expires. */
  exp?: number;
}

/** With no type of your own, any object will do. */
type Signable<Own> = Record<string, unknown> extends Required<Own> ? object : Own & JwtClaims;

/** Signs and verifies JWTs. `Claims` describes your own claims, which are not checked at run time. */
export interface Jwt<Claims extends object = Record<string, unknown>> {
  /** Returns a token, which anyone can read. It sets `iat` and `exp`, even if the claims have them. */
  sign(claims: Signable<Claims>, options: JwtSignOptions): string;
  /** Returns the claims, or throws a `VerificationError`. `now`, in Unix seconds, replaces the clock. */
  verify(token: unknown, options?: Partial<Record<'now', number | undefined>>): Claims & JwtClaims;
  /** Wipes the keys. Later calls throw. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}
