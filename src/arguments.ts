// Argument checks. An error names the argument, what was expected and what came, never its contents.
//
// The checks of every call keep their rare cases in other functions, so that V8 inlines them whole.

import { isUint8Array, lengthOf, type Span, spanOf, typeName, viewOf } from './encoding/bytes.js';
import { isWellFormed } from './encoding/utf8.js';
import type { Encoding, Facts, Named, Output } from './types.js';

export function readSpan(facts: Named, argument: string, expected: string, value: unknown): Span {
  const span = spanOf(value);
  if (span === 'detached') {
    throw new TypeError(
      `${facts.name}: ${argument} is detached (transferred, or its buffer shrank)`,
    );
  }
  if (span === 'not bytes') {
    throw new TypeError(`${facts.name}: ${argument} must be ${expected}, got ${typeName(value)}`);
  }
  return span;
}

/** A key or a nonce: bytes of one length, and never text. */
export function readExactly(
  facts: Named,
  argument: string,
  length: number,
  value: unknown,
): Uint8Array {
  if (isUint8Array(value) && lengthOf(value) === length) return value;
  return readOtherExactly(facts, argument, length, value);
}

function readOtherExactly(
  facts: Named,
  argument: string,
  length: number,
  value: unknown,
): Uint8Array {
  const demand = `${facts.name}: ${argument} must be ${length} bytes`;
  if (typeof value === 'string') {
    throw new TypeError(`${demand}, got a string (decode hex with fromHex)`);
  }
  const expected = `${length} bytes in an ArrayBuffer or a view of one`;
  const span = readSpan(facts, argument, expected, value);
  if (span.length !== length) {
    const hint =
      span.length === 2 * length ? ' (is it still hex text? decode it with fromHex)' : '';
    throw new RangeError(`${demand}, got ${span.length}${hint}`);
  }
  return viewOf(span);
}

export type Field = string | Uint8Array;

export function readText(caller: string, argument: string, value: unknown): string {
  if (typeof value !== 'string') {
    throw new TypeError(`${caller}: ${argument} must be a string, got ${typeName(value)}`);
  }
  if (!isWellFormed(value)) {
    throw new TypeError(
      `${caller}: ${argument} must be well-formed text, but has a lone surrogate`,
    );
  }
  return value;
}

export function readField(caller: string, argument: string, value: unknown, hint = ''): Field {
  if (typeof value === 'string') return readText(caller, argument, value);
  const span = spanOf(value);
  if (typeof span === 'object') return viewOf(span);
  const got = span === 'detached' ? 'a detached buffer' : typeName(value);
  throw new TypeError(`${caller}: ${argument} must be a string or bytes, got ${got}${hint}`);
}

/** A number that `accepts` allows. `expected` says the same in words. */
export function checkNumber(
  caller: string,
  argument: string,
  expected: string,
  value: unknown,
  accepts: (value: number) => boolean,
): asserts value is number {
  if (typeof value === 'number' && accepts(value)) return;
  const demand = `${caller}: ${argument} must be ${expected}`;
  if (typeof value !== 'number') throw new TypeError(`${demand}, got ${typeName(value)}`);
  throw new RangeError(`${demand}, got ${value}`);
}

/** An object with no names but these. One that is misspelt or misplaced would be silently ignored. */
export function checkOptions(caller: string, names: readonly string[], options: unknown): void {
  const demand = (): string => `${caller}: options must be { ${names.join(', ')} }`;
  // A buffer has no names of its own to give it away, and `spanOf` is slow to say no.
  if (
    typeof options !== 'object' ||
    options === null ||
    Array.isArray(options) ||
    'byteLength' in options
  ) {
    throw new TypeError(`${demand()}, got ${typeName(options)}`);
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    // Anything but a short word may be data.
    const got = /^[a-z_]{1,15}$/i.test(name) ? `the option ${name}` : 'another option';
    const hint =
      name === 'tag' && names.includes('signal')
        ? ' (verifyAsync takes a tag, after the source)'
        : '';
    throw new TypeError(`${demand()}, got ${got}${hint}`);
  }
}

/**
 * Reads an option that limits what a tag is good for. `undefined` there is most likely a slip, such
 * as a misspelt member, and would lift that limit in silence. Gives undefined if it is left out.
 */
export function readBinding(caller: string, options: object, name: string): unknown {
  const value = (options as Record<string, unknown>)[name];
  if (value !== undefined || !(name in options)) return value;
  throw new TypeError(`${caller}: ${name} must not be undefined (to give none, leave it out)`);
}

function isEncoding(value: unknown): value is Encoding {
  // V8 compares in line only where it has seen nothing but strings.
  if (typeof value !== 'string') return false;
  return value === 'hex' || value === 'base64' || value === 'base64url';
}

function choiceError(facts: Named, argument: string, choices: string, value: unknown): TypeError {
  const got = typeof value === 'string' ? 'another string' : typeName(value);
  return new TypeError(`${facts.name}: ${argument} must be ${choices}, got ${got}`);
}

export function checkEncoding(facts: Named, encoding: unknown): asserts encoding is Encoding {
  if (!isEncoding(encoding)) {
    throw choiceError(facts, 'encoding', "'hex', 'base64' or 'base64url'", encoding);
  }
}

export function checkOutput(facts: Facts, output: unknown): asserts output is Output | undefined {
  if (output === undefined) return;
  const isGood =
    typeof output === 'string'
      ? isEncoding(output)
      : isUint8Array(output) && lengthOf(output) === facts.outputLength;
  if (!isGood) checkOutputOfSize(facts, output, facts.outputLength);
}

/** For an output that holds many digests, or a cipher's result. */
export function checkOutputOfSize(
  facts: Named,
  output: unknown,
  size: number,
): asserts output is Output | undefined {
  if (output === undefined || isEncoding(output)) return;
  if (!isUint8Array(output)) {
    throw choiceError(facts, 'output', "'hex', 'base64', 'base64url' or a Uint8Array", output);
  }
  const length = lengthOf(output) || readSpan(facts, 'output', 'a Uint8Array', output).length;
  if (length !== size) {
    throw new RangeError(`${facts.name}: output must be ${size} bytes, got ${length}`);
  }
}
