import type { Message } from '../index.js';
import type { Expiry } from '../types/expiry.js';

/** The option that signing and verifying share. */
interface Binding {
  /**
   * Fields that the tag covers but the token does not carry, such as a password's hash. Give the
   * same fields, in the same order, to sign and to verify.
   */
  readonly bind?: readonly Message[];
}

/** The options of `sign`, `seal` and `signUrl`. Give either `expiresIn` or `expiresAt`. */
export type SignOptions = Binding & Expiry;

/** The options of `verify` and `open`. */
export interface VerifyOptions extends Binding {
  /** The current time in Unix seconds. By default it is read from the clock. */
  readonly now?: number | undefined;
}

/** The options of `verifyUrl`. */
export interface VerifyUrlOptions extends VerifyOptions {
  /**
   * The host, with any port, that the link must have been signed for. It overrides the request's.
   */
  readonly host?: string;
  /**
   * The names of parameters that may have been added, such as `utm_source`. They are not authentic,
   * so `value` leaves them out.
   */
  readonly ignore?: readonly string[] | undefined;
}

/** The contents of an authentic token or URL that has not expired. */
export interface Verified {
  /** What was signed or sealed. For a URL, this is its path and query. */
  readonly value: string;
  /** When the token expires, in Unix seconds, or `Infinity`. */
  readonly expiresAt: number;
  /** True if the token was made with an older secret. Issue a new one to complete the rotation. */
  readonly stale: boolean;
}

/** A `URL`. */
interface UrlLike {
  /** The whole URL. */
  readonly href: string;
}

/** Signs and verifies tokens for one purpose. Its tokens fail for every other purpose. */
export interface Purpose {
  /**
   * Returns a token that carries the value. Anyone can read the value, but only a holder of the
   * secret can change it. To hide it, use `seal`.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const sessions = keyring([mac.generateKey('hex')]).for('session');
   * const token = sessions.sign('user=7', { expiresIn: '1h' });
   * console.log(sessions.verify(token)?.value === 'user=7'); // true
   * ```
   */
  sign(value: string, options: SignOptions): string;
  /**
   * Returns the contents of a token from `sign`, or `null` unless it is authentic and has not
   * expired. A bad token of any type never throws, so pass whatever the request held.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const resets = keyring([mac.generateKey('hex')]).for('password reset');
   * const token = resets.sign('user=7', { expiresIn: '15m', bind: ['old hash'] });
   * console.log(resets.verify(token, { bind: ['old hash'] })?.value === 'user=7'); // true
   * console.log(resets.verify(token, { bind: ['new hash'] }) === null); // true
   * ```
   */
  verify(token: unknown, options?: VerifyOptions): Verified | null;
  /**
   * Like `sign`, but encrypts the value. The value's length and the expiry stay visible.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const sessions = keyring([mac.generateKey('hex')]).for('session');
   * const token = sessions.seal('plan=trial', { expiresIn: '1h' });
   * console.log(sessions.open(token)?.value === 'plan=trial'); // true
   * ```
   */
  seal(value: string, options: SignOptions): string;
  /**
   * Returns the contents of a token from `seal`, or `null` unless it is authentic and has not
   * expired. A bad token of any type never throws.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const sessions = keyring([mac.generateKey('hex')]).for('session');
   * const token = sessions.seal('plan=trial', { expiresAt: 1000 });
   * console.log(sessions.open(token, { now: 999 })?.value === 'plan=trial'); // true
   * console.log(sessions.open(token, { now: 1000 }) === null); // true
   * ```
   */
  open(token: unknown, options?: VerifyOptions): Verified | null;
  /**
   * Returns the URL with a `_sig` parameter, whose tag covers the path, the query and any host. The
   * URL must be absolute or start with `/`.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const downloads = keyring([mac.generateKey('hex')]).for('download');
   * const link = downloads.signUrl('/report.pdf?user=7', { expiresIn: '10m' });
   * console.log(downloads.verifyUrl(link)?.value === '/report.pdf?user=7'); // true
   * ```
   */
  signUrl(url: string | UrlLike, options: SignOptions): string;
  /**
   * Like `verify`, for a link from `signUrl`. Takes a string, a `URL`, a fetch `Request` or Node's
   * request.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   * import { keyring } from 'brwhash/tokens';
   *
   * const downloads = keyring([mac.generateKey('hex')]).for('download');
   * const link = downloads.signUrl('https://example.com/report.pdf?user=7', { expiresIn: '10m' });
   * console.log(downloads.verifyUrl(new Request(link)) !== null); // true
   * console.log(downloads.verifyUrl(link.replace('user=7', 'user=8')) === null); // true
   * ```
   */
  verifyUrl(request: unknown, options?: VerifyUrlOptions): Verified | null;
  /** Wipes this purpose's keys, after which calls throw. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/** Holds secrets, and derives separate keys from them for each purpose. */
export interface Keyring {
  /** Derives the keys for a purpose, such as `'session'`. Call it once and keep the result. */
  for(purpose: string): Purpose;
  /**
   * Wipes the keyring's copies of the secrets. Purposes that it has already returned keep working.
   */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}
