// What counts as a message, and the errors for what does not.
//
// UTF-8 cannot encode a lone surrogate. Each would become U+FFFD, and different strings would share a
// tag. So MACs and ciphers refuse them, and other hashes replace them as TextEncoder does.

import { readSpan } from './arguments.js';
import type { Span } from './encoding/bytes.js';
import { isWellFormed } from './encoding/utf8.js';
import { codeOfArgument } from './errors.js';
import type { AlgorithmInfo, Named } from './types/index.js';

export const ILL_FORMED =
  'must be well-formed text, but has a lone surrogate (pass bytes, or call toWellFormed() first)';

/** Text with a lone surrogate. Such a message has no tag, so `verify` catches this and returns false. */
export class IllFormedTextError extends TypeError {
  readonly code: string;

  constructor({ name }: Named, argument: string) {
    super(`${name}: ${argument} ${ILL_FORMED}`);
    this.code = codeOfArgument(argument);
  }
}

export function checkText(algorithm: AlgorithmInfo, text: string, argument = 'message'): void {
  const { kind } = algorithm;
  if ((kind === 'mac' || kind === 'one-time-mac') && !isWellFormed(text)) {
    throw new IllFormedTextError(algorithm, argument);
  }
}

/** For a message that is not a string. */
export function readBytes(caller: Named, message: unknown, argument = 'message'): Span {
  return readSpan(caller, argument, 'a string, an ArrayBuffer or a view of one', message);
}

/** Checks a string or bytes: a plain message, or one part of an array. */
export function checkData(algorithm: AlgorithmInfo, data: unknown, argument: string): void {
  if (typeof data === 'string') checkText(algorithm, data, argument);
  else readBytes(algorithm, data, argument);
}
