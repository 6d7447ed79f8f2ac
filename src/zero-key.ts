// A key that was wiped, or never filled, is all zeros. All that it makes still verifies, and anyone
// can forge or read that. `mac` and `macFields` refuse one in the library, and the rest here.

/** Whether each of the first `count` bytes is `value`. Only the verdict decides a branch. */
export function isAll(value: number, bytes: Uint8Array, count: number): boolean {
  let difference = 0;
  for (let i = 0; i < count; i++) difference |= bytes[i] ^ value;
  return difference === 0;
}

export const zeroKeyError = (caller: string, argument: string): RangeError =>
  new RangeError(`${caller}: ${argument} must not be all zeros (was it wiped, or never filled?)`);

/** For a key that has been found to have 32 bytes. */
export function checkFilled(caller: string, key: Uint8Array): Uint8Array {
  if (isAll(0, key, 32)) throw zeroKeyError(caller, 'key');
  return key;
}
