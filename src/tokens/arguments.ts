// Checks the caller's options. Tokens are untrusted input, not options: a bad one never throws.
import {
  checkNumber,
  checkOptions,
  type Field,
  readBinding,
  readField,
  readText,
  wrongType,
} from '../arguments.js';
import { argumentError } from '../errors.js';
import type { SignOptions, VerifyOptions, VerifyUrlOptions } from './types.js';

/** The year 5138, in Unix seconds. A later time is surely in milliseconds, and would never expire. */
const TIME_LIMIT = 1e11;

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

const isTime = (seconds: number): boolean => seconds >= 0 && seconds < TIME_LIMIT;
const isTimeOrNever = (seconds: number): boolean => isTime(seconds) || seconds === Infinity;

const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** A greater number is more likely to be milliseconds. */
const MAX_SECONDS = 400 * SECONDS_IN.d;
const isDuration = (seconds: number): boolean =>
  (seconds >= 0 && seconds <= MAX_SECONDS) || seconds === Infinity;

const DURATION = "a whole number and s, m, h or d, such as '15m'";
const DURATION_OR_SECONDS = `seconds (not milliseconds) up to 400 days, Infinity, or ${DURATION}`;

function secondsIn(caller: string, duration: string): number {
  if (/^\d+[smhd]$/.test(duration))
    return Number(duration.slice(0, -1)) * SECONDS_IN[duration.slice(-1)];
  throw argumentError(TypeError, caller, 'expiresIn', `must be ${DURATION}, got another string`);
}

/** Most calls repeat the duration of the one before. */
let last = { text: '0s', seconds: 0 };

/** Returns the time of expiry, in Unix seconds. */
function timeAfter(caller: string, expiresIn: unknown): number {
  const now = Date.now() / 1000;
  if (typeof expiresIn !== 'string') {
    checkNumber(caller, 'expiresIn', DURATION_OR_SECONDS, expiresIn, isDuration);
    return now + expiresIn;
  }
  if (expiresIn !== last.text) last = { text: expiresIn, seconds: secondsIn(caller, expiresIn) };
  const time = now + last.seconds;
  if (time < TIME_LIMIT) return time;
  const problem = 'must end before the year 5138 (Infinity means never)';
  throw argumentError(RangeError, caller, 'expiresIn', problem);
}

const SIGN_OPTIONS = ['expiresIn', 'expiresAt', 'bind'];

/** `expiry` is the text that goes in the token: decimal seconds, or empty for never. */
export function readSignOptions(
  caller: string,
  options: unknown = {},
): { expiry: string; bind: readonly Field[] } {
  checkOptions(caller, SIGN_OPTIONS, options);
  const { expiresIn, expiresAt } = options as SignOptions;
  if ((expiresIn === undefined) === (expiresAt === undefined)) {
    const problem =
      "must have either expiresIn, such as '15m', or expiresAt (Infinity means never)";
    throw argumentError(TypeError, caller, 'options', problem);
  }
  if (expiresAt !== undefined) {
    const expected = 'seconds (not milliseconds) from 0 to under 10^11, or Infinity';
    checkNumber(caller, 'expiresAt', expected, expiresAt, isTimeOrNever);
  }
  const seconds = Math.floor(expiresAt ?? timeAfter(caller, expiresIn));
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
  const { now = Date.now() / 1000 } = options as VerifyOptions;
  checkNumber(caller, 'now', 'Unix seconds (not milliseconds) from 0 to under 10^11', now, isTime);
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
