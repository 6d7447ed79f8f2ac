// The checks of what a program passes. A token comes from anyone, and is no argument in this sense.
import { checkNumber, checkOptions, type Field, readField } from '../arguments.js';
import { typeName } from '../encoding/bytes.js';
import type { SignOptions, VerifyOptions } from './types.js';

/** In Unix seconds, the year 5138. A greater time is surely in milliseconds, and would never come. */
const TOO_LATE = 1e11;

const NONE: readonly Field[] = [];

/** With `isLenient`, text may be ill-formed. It may come from a request, and no tag belongs to it. */
function readBind(caller: string, bind: unknown, isLenient: boolean): readonly Field[] {
  if (bind === undefined) return NONE;
  if (!Array.isArray(bind)) {
    throw new TypeError(`${caller}: bind must be an array of fields, got ${typeName(bind)}`);
  }
  return Array.from(bind, (field, i) =>
    isLenient && typeof field === 'string' ? field : readField(caller, `bind[${i}]`, field),
  );
}

const isTime = (seconds: number): boolean => seconds >= 0 && seconds < TOO_LATE;
const isTimeOrNever = (seconds: number): boolean => isTime(seconds) || seconds === Infinity;

const SIGN_OPTIONS = ['expiresIn', 'expiresAt', 'bind'];

/** `expiry` is as a token spells it. */
export function readSignOptions(
  caller: string,
  options: unknown = {},
): { expiry: string; bind: readonly Field[] } {
  checkOptions(caller, SIGN_OPTIONS, options);
  const { expiresIn, expiresAt, bind } = options as SignOptions;
  if ((expiresIn === undefined) === (expiresAt === undefined)) {
    throw new TypeError(
      `${caller}: options must have either expiresIn or expiresAt, in seconds (Infinity means never)`,
    );
  }
  const isRelative = expiresAt === undefined;
  const given = isRelative ? expiresIn : expiresAt;
  const expected = 'seconds (not milliseconds) from 0 to under 10^11, or Infinity';
  checkNumber(caller, isRelative ? 'expiresIn' : 'expiresAt', expected, given, isTimeOrNever);
  const seconds = Math.floor(isRelative ? Date.now() / 1000 + given : given);
  return { expiry: seconds === Infinity ? '' : `${seconds}`, bind: readBind(caller, bind, false) };
}

const VERIFY_OPTIONS = ['bind', 'now'];

export function readVerifyOptions(
  caller: string,
  options: unknown = {},
): { now: number; bind: readonly Field[] } {
  checkOptions(caller, VERIFY_OPTIONS, options);
  const { now = Date.now() / 1000, bind } = options as VerifyOptions;
  checkNumber(caller, 'now', 'Unix seconds (not milliseconds) from 0 to under 10^11', now, isTime);
  return { now, bind: readBind(caller, bind, true) };
}
