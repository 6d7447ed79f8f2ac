// Strings with a lone surrogate. UTF-8 has no spelling for one, so each would become U+FFFD, and
// different strings would share a tag. MACs refuse them. Other hashes do as TextEncoder does.
import type { Facts } from '../types.js';

const refusals = /* @__PURE__ */ new WeakSet<object>();

export function illFormedError({ name }: Facts, argument: string): TypeError {
  return new TypeError(
    `${name}: ${argument} must be well-formed text, but has a lone surrogate (pass bytes, or call toWellFormed() first)`,
  );
}

/** Asking costs a short call 5%, so callers skip it for text that took one byte a unit. */
export function refuses({ kind }: Facts, text: string): boolean {
  return (kind === 'mac' || kind === 'one-time-mac') && !text.isWellFormed();
}

/** The error for a message, which `verify` turns into its verdict. */
export function refusal(facts: Facts, argument: string): TypeError {
  const error = illFormedError(facts, argument);
  refusals.add(error);
  return error;
}

export function checkText(facts: Facts, argument: string, text: string): void {
  if (refuses(facts, text)) throw refusal(facts, argument);
}

/** No tag belongs to a message that was refused. Any other error is thrown again. */
export function falseIfRefused(error: unknown): false {
  if (refusals.has(error as object)) return false;
  throw error;
}

/** Whether the unit at `index` is the first half of a surrogate pair. */
export function opensPair(text: string, index: number): boolean {
  return text.charCodeAt(index) >> 10 === 0xd800 >> 10;
}
