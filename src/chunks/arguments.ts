// Checks the caller's arguments. A stream's contents are untrusted, and are verified elsewhere.
import { checkNumber, checkOptions, readBinding, readExactly, readField } from '../arguments.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { argumentError, noBackendError } from '../errors.js';
import { checkNonZero } from '../zero-key.js';
import {
  isChunkSize,
  type KeyMaterial,
  MAX_CHUNK_SIZE,
  MIN_CHUNK_SIZE,
  TAG_LENGTH,
} from './format.js';
import type { StreamOptions } from './types.js';

/** Describes a function as an algorithm, which is what the shared checks take. */
export const infoFor = (name: string) =>
  ({ name, kind: 'mac', keyLength: 32, outputLength: TAG_LENGTH }) as const;

export function readData(caller: string, argument: string, value: unknown): Uint8Array {
  const field = readField(caller, argument, value);
  return typeof field === 'string' ? encodeUtf8(field) : field;
}

function readContext(caller: string, options: StreamOptions, names: readonly string[]): Uint8Array {
  checkOptions(caller, ['context', ...names], options);
  const context = readBinding(caller, options, 'context');
  return readData(caller, 'context', context === undefined ? '' : context);
}

const readKey = (caller: string, argument: string, key: unknown): Uint8Array =>
  checkNonZero(caller, readExactly(infoFor(caller), argument, 32, key), argument);

/** Does not copy the key. `names` are the options that the caller takes besides `context`. */
export function readKeyMaterial(
  caller: string,
  key: unknown,
  options: StreamOptions,
  names: readonly string[] = [],
): KeyMaterial {
  const context = readContext(caller, options, names);
  return { keys: [readKey(caller, 'key', key)], context };
}

/** The same for one key or an array of them. */
export function readKeysMaterial(
  caller: string,
  keys: unknown,
  options: StreamOptions,
): KeyMaterial {
  if (!Array.isArray(keys)) return readKeyMaterial(caller, keys, options);
  const context = readContext(caller, options, []);
  if (keys.length === 0) throw argumentError(RangeError, caller, 'keys', 'must not be empty');
  // The keys are checked again once no getter can run, since one could wipe an earlier key.
  const read = (key: unknown, i: number): Uint8Array => readKey(caller, `keys[${i}]`, key);
  return { keys: Array.from(keys, read).map(read), context };
}

/** For a call that derives its key later, when the caller may have wiped or reused its arrays. */
export const copyOf = ({ keys, context }: KeyMaterial): KeyMaterial => ({
  keys: keys.map((key) => new Uint8Array(key)),
  context: new Uint8Array(context),
});

export function wipeKeys({ keys }: KeyMaterial): void {
  for (const key of keys) key.fill(0);
}

export function readChunkSize(caller: string, value: unknown = 65_536): number {
  const expected = `a whole number of bytes from ${MIN_CHUNK_SIZE} to ${MAX_CHUNK_SIZE}`;
  checkNumber(caller, 'chunkSize', expected, value, isChunkSize);
  return value;
}

export function checkWithin(
  caller: string,
  argument: string,
  value: unknown,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
): asserts value is number {
  const isWithin = (each: number): boolean => Number.isInteger(each) && each >= min && each <= max;
  checkNumber(caller, argument, `a whole number from ${min} to ${max}`, value, isWithin);
}

export function checkWebStreams(name: string): void {
  if (typeof ReadableStream === 'function' && typeof WritableStream === 'function') return;
  throw noBackendError(name, 'this runtime has no web streams (install web-streams-polyfill)');
}
