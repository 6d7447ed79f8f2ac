// Checks of arguments, shared by all entry points.
//
// The checks that run in every call keep their rare cases in other functions, so that V8 inlines them.

import { isUint8Array, lengthOf, type Span, spanOf, typeName, viewOf } from './encoding/bytes.js';
import { isWellFormed } from './encoding/utf8.js';
import { argumentError, isKeyArgument } from './errors.js';
import type { AlgorithmInfo, Encoding, Named, Output } from './types/index.js';

/** By `Object.prototype.toString`, which recognises the keys of any realm. */
const PLATFORM_KEYS: Readonly<Record<string, string>> = {
  '[object KeyObject]': 'a KeyObject (pass its bytes, from key.export())',
  '[object CryptoKey]':
    "a CryptoKey (pass its bytes, from await crypto.subtle.exportKey('raw', key); the key must be extractable)",
};

/** The TypeError for a value of the wrong type. */
export function wrongType(
  caller: string,
  argument: string,
  expected: string,
  value: unknown,
  hint = '',
): Error {
  const platformKey = isKeyArgument(argument) && PLATFORM_KEYS[{}.toString.call(value)];
  const got = platformKey || typeName(value) + hint;
  return argumentError(TypeError, caller, argument, `must be ${expected}, got ${got}`);
}

export function readSpan(caller: Named, argument: string, expected: string, value: unknown): Span {
  const span = spanOf(value);
  if (typeof span === 'object') return span;
  if (span === 'not bytes') throw wrongType(caller.name, argument, expected, value);
  const problem = 'is detached (transferred, or its buffer shrank)';
  throw argumentError(TypeError, caller.name, argument, problem);
}

/** A key or a nonce: bytes of one length, and never text. */
export function readExactly(
  caller: Named,
  argument: string,
  length: number,
  value: unknown,
): Uint8Array {
  if (isUint8Array(value) && lengthOf(value) === length) return value;
  return readExactlySlow(caller, argument, length, value);
}

function readExactlySlow(
  caller: Named,
  argument: string,
  length: number,
  value: unknown,
): Uint8Array {
  const { name } = caller;
  if (typeof value === 'string') {
    throw wrongType(name, argument, `${length} bytes`, value, ' (decode hex with fromHex)');
  }
  const expected = `${length} bytes in an ArrayBuffer or a view of one`;
  const span = readSpan(caller, argument, expected, value);
  if (span.length === length) return viewOf(span);
  const hint = span.length === 2 * length ? ' (is it still hex text? decode it with fromHex)' : '';
  const problem = `must be ${length} bytes, got ${span.length}${hint}`;
  throw argumentError(RangeError, name, argument, problem);
}

export type Field = string | Uint8Array;

export function readText(caller: string, argument: string, value: unknown): string {
  if (typeof value !== 'string') throw wrongType(caller, argument, 'a string', value);
  if (isWellFormed(value)) return value;
  const problem = 'must be well-formed text, but has a lone surrogate';
  throw argumentError(TypeError, caller, argument, problem);
}

export function readField(caller: string, argument: string, value: unknown, hint = ''): Field {
  if (typeof value === 'string') return readText(caller, argument, value);
  const span = spanOf(value);
  if (typeof span === 'object') return viewOf(span);
  if (span === 'not bytes') throw wrongType(caller, argument, 'a string or bytes', value, hint);
  const problem = `must be a string or bytes, got a detached buffer${hint}`;
  throw argumentError(TypeError, caller, argument, problem);
}

/** A number that `accepts` allows. `expected` says the same in words. */
export function checkNumber(
  caller: string,
  argument: string,
  expected: string,
  value: unknown,
  accepts: (value: number) => boolean,
): asserts value is number {
  if (typeof value !== 'number') throw wrongType(caller, argument, expected, value);
  if (accepts(value)) return;
  throw argumentError(RangeError, caller, argument, `must be ${expected}, got ${value}`);
}

/** Refuses an option that is not in `names`, since a misspelt one would be silently ignored. */
export function checkOptions(caller: string, names: readonly string[], options: unknown): void {
  // The loop below would accept an ArrayBuffer, which has no enumerable properties.
  if (
    typeof options !== 'object' ||
    options === null ||
    Array.isArray(options) ||
    'byteLength' in options
  ) {
    throw optionsError(caller, names, typeName(options));
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    // A name that is not a short word may be the caller's data, so it is not shown.
    const got = /^[a-z_]{1,15}$/i.test(name) ? `the option ${name}` : 'another option';
    const hint =
      name === 'tag' && names.includes('signal')
        ? ' (verifyAsync takes a tag, after the source)'
        : '';
    throw optionsError(caller, names, got + hint);
  }
}

function optionsError(caller: string, names: readonly string[], got: string): Error {
  return argumentError(TypeError, caller, 'options', `must be { ${names.join(', ')} }, got ${got}`);
}

/**
 * Reads an option that a tag is bound to, such as `aad`. It may be left out, but an explicit `undefined`
 * is refused: that is most likely a misspelt variable, and would silently drop the binding.
 */
export function readBinding(caller: string, options: object, name: string): unknown {
  const value = (options as Record<string, unknown>)[name];
  if (value !== undefined || !(name in options)) return value;
  const problem = 'must not be undefined (to give none, leave it out)';
  throw argumentError(TypeError, caller, name, problem);
}

function isEncoding(value: unknown): value is Encoding {
  // V8 inlines the comparisons only if they have seen nothing but strings.
  if (typeof value !== 'string') return false;
  return value === 'hex' || value === 'base64' || value === 'base64url';
}

function choiceError({ name }: Named, argument: string, choices: string, value: unknown): Error {
  const got = typeof value === 'string' ? 'another string' : typeName(value);
  return argumentError(TypeError, name, argument, `must be ${choices}, got ${got}`);
}

export function checkEncoding(caller: Named, encoding: unknown): asserts encoding is Encoding {
  if (!isEncoding(encoding)) {
    throw choiceError(caller, 'encoding', "'hex', 'base64' or 'base64url'", encoding);
  }
}

export function checkOutput(
  algorithm: AlgorithmInfo,
  output: unknown,
): asserts output is Output | undefined {
  if (output === undefined) return;
  const isValid =
    typeof output === 'string'
      ? isEncoding(output)
      : isUint8Array(output) && lengthOf(output) === algorithm.outputLength;
  if (!isValid) checkOutputOfSize(algorithm, output, algorithm.outputLength);
}

/** For an output that holds many digests, or a cipher's result. */
export function checkOutputOfSize(
  caller: Named,
  output: unknown,
  size: number,
): asserts output is Output | undefined {
  if (output === undefined || isEncoding(output)) return;
  if (!isUint8Array(output)) {
    throw choiceError(caller, 'output', "'hex', 'base64', 'base64url' or a Uint8Array", output);
  }
  const length = lengthOf(output) || readSpan(caller, 'output', 'a Uint8Array', output).length;
  if (length !== size) {
    throw argumentError(RangeError, caller.name, 'output', `must be ${size} bytes, got ${length}`);
  }
}
