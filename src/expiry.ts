// The options about time that tokens and JWTs share. Times are in Unix seconds.
import { checkNumber } from './arguments.js';
import { argumentError } from './errors.js';

/** The year 5138. A later time is surely in milliseconds, and would never expire. */
const TIME_LIMIT = 1e11;

const isTime = (seconds: number): boolean => seconds >= 0 && seconds < TIME_LIMIT;
const isTimeOrNever = (seconds: number): boolean => isTime(seconds) || seconds === Infinity;

const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** A greater number is more likely to be milliseconds. */
const MAX_SECONDS = 400 * SECONDS_IN.d;
const isDuration = (seconds: number): boolean =>
  (seconds >= 0 && seconds <= MAX_SECONDS) || seconds === Infinity;

const DURATION = "a whole number and s, m, h or d, such as '15m'";
const DURATION_OR_SECONDS = `seconds (not milliseconds) up to 400 days, Infinity, or ${DURATION}`;

export function secondsIn(caller: string, argument: string, duration: string): number {
  if (/^\d+[smhd]$/.test(duration))
    return Number(duration.slice(0, -1)) * SECONDS_IN[duration.slice(-1)];
  throw argumentError(TypeError, caller, argument, `must be ${DURATION}, got another string`);
}

/** Most calls repeat the duration of the one before. */
let last = { text: '0s', seconds: 0 };

function timeAfter(caller: string, now: number, expiresIn: unknown): number {
  if (typeof expiresIn !== 'string') {
    checkNumber(caller, 'expiresIn', DURATION_OR_SECONDS, expiresIn, isDuration);
    return now + expiresIn;
  }
  if (expiresIn !== last.text)
    last = { text: expiresIn, seconds: secondsIn(caller, 'expiresIn', expiresIn) };
  const time = now + last.seconds;
  if (time < TIME_LIMIT) return time;
  const problem = 'must end before the year 5138 (Infinity means never)';
  throw argumentError(RangeError, caller, 'expiresIn', problem);
}

/** Returns a whole number, or Infinity for never. */
export function readExpiry(
  caller: string,
  { expiresIn, expiresAt }: { readonly expiresIn?: unknown; readonly expiresAt?: unknown },
  now: number,
): number {
  if ((expiresIn === undefined) === (expiresAt === undefined)) {
    const problem =
      "must have either expiresIn, such as '15m', or expiresAt (Infinity means never)";
    throw argumentError(TypeError, caller, 'options', problem);
  }
  if (expiresAt === undefined) return Math.floor(timeAfter(caller, now, expiresIn));
  const expected = 'seconds (not milliseconds) from 0 to under 10^11, or Infinity';
  checkNumber(caller, 'expiresAt', expected, expiresAt, isTimeOrNever);
  return Math.floor(expiresAt);
}

export const currentTime = (): number => Date.now() / 1000;

/** If the time is left out, it is the current one. */
export function readTime(caller: string, argument: string, time: unknown = currentTime()): number {
  const expected = 'Unix seconds (not milliseconds) from 0 to under 10^11';
  checkNumber(caller, argument, expected, time, isTime);
  return time;
}
