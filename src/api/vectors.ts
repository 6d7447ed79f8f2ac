// Messages that are arrays of parts. A short one enters the core in one call, as frames: each
// part's length in four bytes, and then its bytes. A long one goes through a state, with no copy.
import type { Core, Entry } from '../engines/engine.js';
import type { Region } from '../engines/region.js';
import type { Facts } from '../types.js';
import { isArray, isAttached, isUint8Array, lengthOf, typeName, viewOf } from '../views.js';
import { checkNumber } from './arguments.js';
import { absorb, readMessage } from './message.js';
import type { Vector, Vectors } from './traits.js';
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';
import { checkText, refusal, refuses } from './well-formed.js';

/** Equal kMaxParts and kFrameHeader in native/lib/abi.h. */
const MAX_PARTS = 255;
const HEADER = 4;

/** Up to here, copying the parts costs less than a state and a call for each. */
const WORTH_FRAMING = 16_384;

function capture({ name }: Facts, message: unknown, argument: string): Vector {
  if (!isArray(message)) {
    throw new TypeError(`${name}: ${argument} must be an array of parts, got ${typeName(message)}`);
  }
  const count: unknown = message.length;
  // Asking first spares every good call the making of the error's words.
  if (typeof count !== 'number' || !isPartCount(count)) {
    checkNumber(name, `${argument}.length`, `0 to ${MAX_PARTS} parts`, count, isPartCount);
  }
  const parts = new Array<unknown>(count);
  for (let i = 0; i < parts.length; i++) parts[i] = message[i];
  return { argument, parts };
}

function isPartCount(count: number): boolean {
  return count >>> 0 === count && count <= MAX_PARTS;
}

/** Turns each part that may be framed into a string or a Uint8Array. */
function measure(facts: Facts, { argument, parts }: Vector): number {
  let size = HEADER * parts.length;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (typeof part === 'string') {
      size += BYTES_PER_UNIT * part.length;
    } else if (isUint8Array(part) && isAttached(part)) {
      size += lengthOf(part);
    } else {
      const span = readMessage(facts, part, `${argument}[${i}]`);
      if (span.length <= WORTH_FRAMING) parts[i] = viewOf(span);
      size += span.length;
    }
  }
  return size;
}

function frame(facts: Facts, region: Region, start: number, { argument, parts }: Vector): number {
  const { bytes } = region;
  let at = start;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i] as string | Uint8Array;
    const length = typeof part === 'string' ? writeUtf8(part, bytes, at + HEADER) : lengthOf(part);
    if (typeof part !== 'string') {
      region.put(at + HEADER, part, length);
    } else if (length !== part.length && refuses(facts, part)) {
      bytes.fill(0, start, at + HEADER + length);
      throw refusal(facts, `${argument}[${i}]`);
    }
    for (let j = 0; j < HEADER; j++) bytes[at++] = length >> (8 * j);
    at += length;
  }
  return at - start;
}

function hash(facts: Facts, core: Core, entry: Entry, key: Uint8Array, vector: Vector): void {
  const size = measure(facts, vector);
  if (size > WORTH_FRAMING) {
    for (const [i, part] of vector.parts.entries()) {
      if (typeof part === 'string') checkText(facts, `${vector.argument}[${i}]`, part);
    }
    core.finish(absorbParts(facts, core, entry.start(key), vector));
  } else if (size <= core.window.size) {
    entry.hashPlaced(key, frame(facts, core.window, 0, vector));
  } else {
    const { messages } = core.tray();
    const frames = messages.bytes.subarray(0, frame(facts, messages, 0, vector));
    entry.hash(key, frames);
    frames.fill(0);
  }
}

function absorbParts(facts: Facts, core: Core, first: Uint8Array, { parts }: Vector): Uint8Array {
  let state = first;
  for (let i = 0; i < parts.length; i++) {
    if (i > 0) core.next(state);
    state = absorb(facts, core, state, parts[i]);
  }
  return state;
}

export const vectors: Vectors = {
  capture,
  capturing:
    (facts, call, messageAt) =>
    (...args) => {
      args[messageAt] = capture(facts, args[messageAt], 'message');
      return call(...args);
    },
  measure,
  frame,
  hash,
  next({ name }, core, state) {
    if (!core.next(state)) {
      throw new RangeError(
        `${name}: next would start part ${MAX_PARTS + 1} of at most ${MAX_PARTS}`,
      );
    }
  },
};
