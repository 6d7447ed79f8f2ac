// What counts as a message, and the errors for what does not.
//
// UTF-8 has no spelling for a lone surrogate. Each would become U+FFFD, and different strings would
// share a tag. So MACs refuse them, and other hashes do as TextEncoder does.

import { readSpan } from './arguments.js';
import type { Span } from './encoding/bytes.js';
import { isWellFormed } from './encoding/utf8.js';
import type { Facts, Named } from './types.js';

/** Text with a lone surrogate. No tag belongs to such a message, so `verify` makes this its verdict. */
export class IllFormed extends TypeError {
  constructor({ name }: Named, argument: string) {
    super(
      `${name}: ${argument} must be well-formed text, but has a lone surrogate (pass bytes, or call toWellFormed() first)`,
    );
  }
}

export function refusesLoneSurrogates({ kind }: Facts): boolean {
  return kind === 'mac' || kind === 'one-time-mac';
}

export function checkText(facts: Facts, text: string, argument = 'message'): void {
  if (refusesLoneSurrogates(facts) && !isWellFormed(text)) throw new IllFormed(facts, argument);
}

/** For a message that is not a string. */
export function readBytes(facts: Named, message: unknown, argument = 'message'): Span {
  return readSpan(facts, argument, 'a string, an ArrayBuffer or a view of one', message);
}

/** For a message that is not in parts, or for one part. */
export function checkData(facts: Facts, data: unknown, argument: string): void {
  if (typeof data === 'string') checkText(facts, data, argument);
  else readBytes(facts, data, argument);
}
