// Checks the caller's options. Tokens are untrusted input, not options: a bad one never throws.
import {
  checkOptions,
  type Field,
  readBinding,
  readField,
  readText,
  wrongType,
} from '../arguments.js';
import { currentTime, readExpiry, readTime } from '../expiry.js';
import type { SignOptions, VerifyOptions, VerifyUrlOptions } from './types.js';

const NONE: readonly Field[] = [];

/**
 * `isLenient` allows ill-formed text, for verifying. A field may come from a request, so it should
 * fail to verify rather than throw.
 */
function readBind(caller: string, options: object, isLenient: boolean): readonly Field[] {
  const bind = readBinding(caller, options, 'bind');
  if (bind === undefined) return NONE;
  if (!Array.isArray(bind)) throw wrongType(caller, 'bind', 'an array of fields', bind);
  return Array.from(bind, (field, i) =>
    isLenient && typeof field === 'string' ? field : readField(caller, `bind[${i}]`, field),
  );
}

const SIGN_OPTIONS = ['expiresIn', 'expiresAt', 'bind'];

/** `expiry` is the text that goes in the token: decimal seconds, or empty for never. */
export function readSignOptions(
  caller: string,
  options: unknown = {},
): { expiry: string; bind: readonly Field[] } {
  checkOptions(caller, SIGN_OPTIONS, options);
  const seconds = readExpiry(caller, options as SignOptions, currentTime());
  const bind = readBind(caller, options as SignOptions, false);
  return { expiry: seconds === Infinity ? '' : `${seconds}`, bind };
}

const VERIFY_OPTIONS = ['bind', 'now'];

export function readVerifyOptions(
  caller: string,
  options: unknown = {},
  names: readonly string[] = VERIFY_OPTIONS,
): { now: number; bind: readonly Field[] } {
  checkOptions(caller, names, options);
  const now = readTime(caller, 'now', (options as VerifyOptions).now);
  return { now, bind: readBind(caller, options as VerifyOptions, true) };
}

/** The host may come from a request, so a malformed one does not throw. It just matches no link. */
function readHost(caller: string, options: object): string | undefined {
  const host = readBinding(caller, options, 'host');
  if (host === undefined) return undefined;
  if (typeof host === 'string') return host.replace(/^https?:\/\/([^/]*)\/?$/, '$1');
  throw wrongType(caller, 'host', 'a string', host);
}

function readIgnore(caller: string, ignore: unknown = NONE): readonly string[] {
  if (!Array.isArray(ignore)) throw wrongType(caller, 'ignore', 'an array of names', ignore);
  return ignore.length === 0
    ? []
    : Array.from(ignore, (name, i) => readText(caller, `ignore[${i}]`, name));
}

const VERIFY_URL_OPTIONS = ['bind', 'now', 'host', 'ignore'];

export function readVerifyUrlOptions(
  caller: string,
  options: unknown = {},
): ReturnType<typeof readVerifyOptions> & { host: string | undefined; ignore: readonly string[] } {
  const { now, bind } = readVerifyOptions(caller, options, VERIFY_URL_OPTIONS);
  const given = options as VerifyUrlOptions;
  return { now, bind, host: readHost(caller, given), ignore: readIgnore(caller, given.ignore) };
}
