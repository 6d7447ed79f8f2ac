import type { Message } from '../index.js';

interface Binding {
  /** Fields that the tag covers and the token does not carry. `verify` must be given the same. */
  readonly bind?: readonly Message[] | undefined;
}

/** One of the two times is required, in seconds. `Infinity` means never. */
export type SignOptions = Binding &
  (
    | { readonly expiresIn: number; readonly expiresAt?: undefined }
    | { readonly expiresAt: number; readonly expiresIn?: undefined }
  );

export interface VerifyOptions extends Binding {
  /** In Unix seconds. The clock's time by default. */
  readonly now?: number | undefined;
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
  /** Adds one parameter, whose tag covers the path and the query. A relative URL starts with `/`. */
  signUrl(url: string | UrlLike, options: SignOptions): string;
  /** As `verify`. The host is not looked at. */
  verifyUrl(url: unknown, options?: VerifyOptions): Verified | null;
  /** Wipes its keys. */
  destroy(): void;
}

export interface Keyring {
  /** Derives the keys for a purpose, such as `'session'`. Keep the result for many tokens. */
  for(purpose: string): Purpose;
  /** Wipes what it holds of the secrets. Purposes that it has given go on working. */
  destroy(): void;
}
