// A finished digest is either returned to the caller or compared with a tag. Both wipe it.
import type { Encoding, Output } from '../types/index.js';
import { isUint8Array, lengthOf, spanOf, viewOf } from './bytes.js';
import { isTextOf, textOf } from './tag-text.js';

export function outputDigest(digest: Uint8Array, output: Output | undefined): Uint8Array | string {
  if (typeof output === 'string') return outputText(digest, output);
  const length = digest.length;
  const bytes = output ?? new Uint8Array(length);
  // Unrolled, since in V8 an iteration costs more than a byte's copy. Stores past the end do nothing.
  for (let i = 0; i < length; i += 4) {
    const a = digest[i];
    const b = digest[i + 1];
    const c = digest[i + 2];
    const d = digest[i + 3];
    digest[i] = digest[i + 1] = digest[i + 2] = digest[i + 3] = 0;
    bytes[i] = a;
    bytes[i + 1] = b;
    bytes[i + 2] = c;
    bytes[i + 3] = d;
  }
  return bytes;
}

function outputText(digest: Uint8Array, encoding: Encoding): string {
  const text = textOf(digest, encoding);
  wipe(digest);
  return text;
}

/** The time taken depends on the tag's type and length, and on whether text is ASCII. */
export function matchesTag(digest: Uint8Array, tag: unknown, encoding: Encoding): boolean {
  const equal =
    typeof tag === 'string' ? isTextOf(digest, tag, encoding) : matchesBytes(digest, tag);
  wipe(digest);
  return equal;
}

function matchesBytes(digest: Uint8Array, tag: unknown): boolean {
  if (!isUint8Array(tag)) {
    const span = spanOf(tag);
    if (typeof span === 'string' || span.length !== digest.length) return false;
    return matchesBytes(digest, viewOf(span));
  }
  if (lengthOf(tag) !== digest.length) return false;
  let difference = 0;
  for (let i = 0; i < digest.length; i++) difference |= digest[i] ^ tag[i];
  return difference === 0;
}

/** At these lengths a loop is faster than `fill`, which calls into the runtime. */
function wipe(bytes: Uint8Array): void {
  const { length } = bytes;
  for (let i = 0; i < length; i += 4) bytes[i] = bytes[i + 1] = bytes[i + 2] = bytes[i + 3] = 0;
}
