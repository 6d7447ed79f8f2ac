// Feeds a message of any type and size to a core, in constant memory.
import type { Core, Entry } from '../engines/engine.js';
import type { Facts, Output } from '../types.js';
import { isAttached, isUint8Array, lengthOf, type Span, viewOf } from '../views.js';
import { readSpan } from './arguments.js';
import { deliver } from './digest.js';
import type { Traits, Vector } from './traits.js';
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';
import { checkText, refusal, refuses } from './well-formed.js';

const EXPECTED = 'a string, an ArrayBuffer or a view of one';

/** A buffer can be longer than any Uint8Array, so it is taken in pieces of this many bytes. */
const BUFFER_PIECE = 2 ** 30;

/** Text is encoded this many UTF-16 units at a time. */
const TEXT_PIECE = 8192;

let scratch: Uint8Array | undefined;

/** For a piece and one unit more. The result lies in shared scratch memory, which the caller wipes. */
export function encodePiece(text: string): Uint8Array {
  scratch ??= new Uint8Array(BYTES_PER_UNIT * (TEXT_PIECE + 1));
  return scratch.subarray(0, writeUtf8(text, scratch, 0));
}

/** It may lie past the text. A high surrogate waits for the next piece, where its partner is. */
export function endOfPiece(text: string, start: number): number {
  const end = start + TEXT_PIECE;
  return end < text.length ? end - ((((text.charCodeAt(end - 1) >> 10) ^ 0x36) - 1) >>> 31) : end;
}

/** For a message that is not a string. */
export function readMessage(facts: Facts, message: unknown, argument = 'message'): Span {
  return readSpan(facts, argument, EXPECTED, message);
}

/** Hashes a whole message or a captured vector, to a checked output. */
export function digestMessage(
  facts: Traits,
  core: Core,
  entry: Entry,
  key: Uint8Array,
  message: unknown,
  output: Output | undefined,
): Uint8Array | string {
  // The fastest form comes first and alone, so that V8 has room to inline it.
  const filled = typeof output === 'object' ? entry.hashInto(key, message, output) : undefined;
  return filled ?? digestOtherwise(facts, core, entry, key, message, output);
}

const digestOtherwise: typeof digestMessage = (facts, core, entry, key, message, output) => {
  const made =
    typeof output !== 'string'
      ? entry.hashToBytes?.(key, message, output)
      : output === 'hex'
        ? entry.hashInto(key, message, output)
        : undefined;
  return made ?? deliver(hashMessage(facts, core, entry, key, message), output);
};

/** Hashes a whole message or a captured vector. Returns the core's digest array, for the caller to wipe. */
export function hashMessage(
  facts: Traits,
  core: Core,
  entry: Entry,
  key: Uint8Array,
  message: unknown,
): Uint8Array {
  if (facts.vectors) facts.vectors.hash(facts, core, entry, key, message as Vector);
  else if (entry.hashInto(key, message, null) !== null) hashAny(facts, core, entry, key, message);
  return core.digest;
}

function hashAny(facts: Facts, core: Core, entry: Entry, key: Uint8Array, message: unknown): void {
  if (isUint8Array(message) && isAttached(message)) hashBytes(core, entry, key, message);
  else if (typeof message === 'string') hashText(facts, core, entry, key, message);
  else hashSpan(core, entry, key, readMessage(facts, message));
}

function hashBytes(core: Core, entry: Entry, key: Uint8Array, bytes: Uint8Array): void {
  const length = lengthOf(bytes);
  if (length <= core.window.size) {
    core.window.put(0, bytes, length);
    entry.hashPlaced(key, length);
  } else {
    entry.hash(key, bytes);
  }
}

function hashSpan(core: Core, entry: Entry, key: Uint8Array, span: Span): void {
  if (span.length <= BUFFER_PIECE) hashBytes(core, entry, key, viewOf(span));
  else core.finish(absorbSpan(core, entry.start(key), span));
}

function hashText(facts: Facts, core: Core, entry: Entry, key: Uint8Array, text: string): void {
  if (BYTES_PER_UNIT * text.length <= core.window.size) {
    const length = writeUtf8(text, core.window.bytes, 0);
    if (length !== text.length && refuses(facts, text)) {
      core.window.bytes.fill(0, 0, length);
      throw refusal(facts, 'message');
    }
    entry.hashPlaced(key, length);
    return;
  }
  checkText(facts, 'message', text);
  if (text.length <= TEXT_PIECE) {
    const bytes = encodePiece(text);
    entry.hash(key, bytes);
    bytes.fill(0);
  } else {
    core.finish(absorbText(core, entry.start(key), text));
  }
}

/** Adds bytes, or checked text, to a state. Returns the state that takes its place. */
export function absorb(facts: Facts, core: Core, state: Uint8Array, data: unknown): Uint8Array {
  if (isUint8Array(data) && lengthOf(data) > 0) return core.update(state, data);
  if (typeof data === 'string') return absorbAll(absorbText, TEXT_PIECE, core, state, data);
  return absorbAll(absorbSpan, BUFFER_PIECE, core, state, readSpan(facts, 'data', EXPECTED, data));
}

/** Several pieces go into a copy, so that the state stays as it was if a later one is refused. */
function absorbAll<Data extends string | Span>(
  inPieces: (core: Core, state: Uint8Array, data: Data) => Uint8Array,
  piece: number,
  core: Core,
  state: Uint8Array,
  data: Data,
): Uint8Array {
  if (data.length <= piece) return inPieces(core, state, data);
  let unused: Uint8Array = state.slice();
  try {
    const next = inPieces(core, unused, data);
    unused = state;
    return next;
  } finally {
    unused.fill(0);
  }
}

export function absorbSpan(core: Core, state: Uint8Array, span: Span): Uint8Array {
  let next = state;
  for (let start = 0; start < span.length; start += BUFFER_PIECE) {
    next = core.update(next, viewOf(span, start, Math.min(start + BUFFER_PIECE, span.length)));
  }
  return next;
}

function absorbText(core: Core, state: Uint8Array, text: string): Uint8Array {
  let next = state;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = endOfPiece(text, start);
    const piece = text.slice(start, end);
    const updated = core.updateText?.(next, piece);
    if (updated !== undefined) {
      next = updated;
      continue;
    }
    const bytes = encodePiece(piece);
    try {
      next = core.update(next, bytes);
    } finally {
      bytes.fill(0);
    }
  }
  return next;
}
