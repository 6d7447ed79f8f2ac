import type { Message } from '../index.js';

interface Binding {
  /** Fields that the tag covers and the token does not carry. `verify` must be given the same. */
  readonly bind?: readonly Message[];
}

/** A whole number of seconds, minutes, hours or days, such as `'15m'`. */
export type Duration = `${number}${'s' | 'm' | 'h' | 'd'}`;

/** One of the two times is required. A number is in seconds, and `Infinity` means never. */
export type SignOptions = Binding &
  (
    | { readonly expiresIn: Duration | number; readonly expiresAt?: undefined }
    | { readonly expiresAt: number; readonly expiresIn?: undefined }
  );

export interface VerifyOptions extends Binding {
  /** In Unix seconds. The clock's time by default. */
  readonly now?: number | undefined;
}

export interface VerifyUrlOptions extends VerifyOptions {
  /** The host, with any port, for which the link must have been signed. It wins over the request's. */
  readonly host?: string;
  /** Names of parameters that may have been added, such as `utm_source`. `value` leaves them out. */
  readonly ignore?: readonly string[] | undefined;
}

export interface Verified {
  /** What was signed or sealed. Of a URL, that is its path and query. */
  readonly value: string;
  /** In Unix seconds, or `Infinity`. */
  readonly expiresAt: number;
  /** A secret other than the first made it, so it is time to make it anew. */
  readonly stale: boolean;
}

/** The part of `URL` that is read. */
interface UrlLike {
  readonly href: string;
}

/** Signs and verifies for one purpose. Its tokens are good for no other. */
export interface Purpose {
  /** Anyone can read the value in the token, but no one can change it. */
  sign(value: string, options: SignOptions): string;
  /** Null for anything but an authentic token that has not expired. It never throws on a token. */
  verify(token: unknown, options?: VerifyOptions): Verified | null;
  /** As `sign`, with the value encrypted. Its length and the expiry stay visible. */
  seal(value: string, options: SignOptions): string;
  /** As `verify`, for a token from `seal`. */
  open(token: unknown, options?: VerifyOptions): Verified | null;
  /** Adds one parameter, whose tag covers the path, the query and any host. A path alone starts with `/`. */
  signUrl(url: string | UrlLike, options: SignOptions): string;
  /** As `verify`, for text, a `URL`, a fetch `Request` or Node's request. */
  verifyUrl(request: unknown, options?: VerifyUrlOptions): Verified | null;
  /** Wipes its keys. */
  destroy(): void;
}

export interface Keyring {
  /** Derives the keys for a purpose, such as `'session'`. Keep the result for many tokens. */
  for(purpose: string): Purpose;
  /** Wipes what it holds of the secrets. Purposes that it has given go on working. */
  destroy(): void;
}
