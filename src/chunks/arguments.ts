// The checks of what a program passes. A stream comes from anyone, and is no argument in this sense.
import { checkNumber, checkOptions, readBinding, readExactly, readField } from '../arguments.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { noBackendError } from '../errors.js';
import { checkNonZero } from '../zero-key.js';
import { isChunkSize, type Keying, LONGEST_CHUNK, SHORTEST_CHUNK, TAG_LENGTH } from './format.js';
import type { StreamOptions } from './types.js';

/** What the shared checks know a caller by. */
export const factsOf = (name: string) =>
  ({ name, kind: 'mac', keyLength: 32, outputLength: TAG_LENGTH }) as const;

export function readData(caller: string, argument: string, value: unknown): Uint8Array {
  const field = readField(caller, argument, value);
  return typeof field === 'string' ? encodeUtf8(field) : field;
}

/** The key is still the caller's own. `names` are the options that it takes besides `context`. */
export function readKeying(
  caller: string,
  key: unknown,
  options: StreamOptions,
  names: readonly string[] = [],
): Keying {
  checkOptions(caller, ['context', ...names], options);
  const context = readBinding(caller, options, 'context');
  return {
    key: checkNonZero(caller, readExactly(factsOf(caller), 'key', 32, key)),
    context: readData(caller, 'context', context === undefined ? '' : context),
  };
}

/** For a call that derives its key later, by when the caller may have wiped or reused its arrays. */
export const copyOf = ({ key, context }: Keying): Keying => ({
  key: new Uint8Array(key),
  context: new Uint8Array(context),
});

export function readChunkSize(caller: string, value: unknown = 65_536): number {
  const expected = `a whole number of bytes from ${SHORTEST_CHUNK} to ${LONGEST_CHUNK}`;
  checkNumber(caller, 'chunkSize', expected, value, isChunkSize);
  return value;
}

export function checkWithin(
  caller: string,
  argument: string,
  value: unknown,
  least = 0,
  most = Number.MAX_SAFE_INTEGER,
): asserts value is number {
  const isWithin = (each: number): boolean =>
    Number.isInteger(each) && each >= least && each <= most;
  checkNumber(caller, argument, `a whole number from ${least} to ${most}`, value, isWithin);
}

export function checkWebStreams(name: string): void {
  if (typeof ReadableStream === 'function' && typeof WritableStream === 'function') return;
  throw noBackendError(
    name,
    'this runtime has no web streams (install web-streams-polyfill, or use chunks())',
  );
}
