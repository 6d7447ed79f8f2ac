// A key that was wiped, or never filled, is all zeros. Its tags would still verify, and anyone could
// forge them. `mac` and `macFields` refuse such a key in C. Other code that refuses one uses this file.
import { lengthOf } from './encoding/bytes.js';
import { argumentError } from './errors.js';

/** Whether each of the first `count` bytes is `value`. Only the result decides a branch. */
export function isAll(value: number, bytes: Uint8Array, count: number): boolean {
  let difference = 0;
  for (let i = 0; i < count; i++) difference |= bytes[i] ^ value;
  return difference === 0;
}

export function zeroKeyError(caller: string, argument: string): Error {
  const problem = 'must not be all zeros (was it wiped, or never filled?)';
  return argumentError(RangeError, caller, argument, problem);
}

/** Returns the key, whose length has already been checked. */
export function checkNonZero(caller: string, key: Uint8Array, argument = 'key'): Uint8Array {
  if (isAll(0, key, lengthOf(key))) throw zeroKeyError(caller, argument);
  return key;
}
