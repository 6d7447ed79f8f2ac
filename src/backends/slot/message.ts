// Copies a whole message into a slot's window. A message in parts goes in as frames: each part, and then
// its length in 64 bits.
import { isAttached, isUint8Array, lengthOf, viewOf } from '../../encoding/bytes.js';
import { BYTES_PER_UNIT, writeUtf8 } from '../../encoding/utf8.js';
import { checkText, readBytes } from '../../message.js';
import type { HashDeclaration } from '../contract.js';
import type { Slot } from './slot.js';

const LENGTH_SIZE = 8;

/** The most bytes that the message can take in the window. */
export function sizeOf(declaration: HashDeclaration, message: unknown): number {
  if (!declaration.parts) return sizeOfData(declaration, message);
  const parts = message as unknown[];
  let size = LENGTH_SIZE * parts.length;
  for (let i = 0; i < parts.length; i++) size += sizeOfData(declaration, parts[i]);
  return size;
}

/** The same for a string or bytes. */
export function sizeOfData(declaration: HashDeclaration, data: unknown): number {
  if (typeof data === 'string') return BYTES_PER_UNIT * data.length;
  if (isUint8Array(data) && isAttached(data)) return lengthOf(data);
  return readBytes(declaration, data).length;
}

/** The message must fit, by `sizeOf`. Returns its count of bytes. An error wipes the window. */
export function putMessage(
  declaration: HashDeclaration,
  slot: Slot,
  message: unknown,
  start: number,
): number {
  if (!declaration.parts) return putData(declaration, slot, message, start);
  const parts = message as unknown[];
  const { window } = slot;
  let at = start;
  for (let i = 0; i < parts.length; i++) {
    const length = putData(declaration, slot, parts[i], at);
    at += length;
    // The part fits in the window, so its length has three bytes at most.
    window[at] = length;
    window[at + 1] = length >> 8;
    window[at + 2] = length >> 16;
    for (let j = 3; j < LENGTH_SIZE; j++) window[at + j] = 0;
    at += LENGTH_SIZE;
  }
  return at - start;
}

/** The same for a string or bytes. */
export function putData(
  declaration: HashDeclaration,
  slot: Slot,
  data: unknown,
  at: number,
): number {
  if (typeof data === 'string') return putText(declaration, slot, data, at);
  const bytes = isUint8Array(data) ? data : viewOf(readBytes(declaration, data));
  const length = lengthOf(bytes);
  slot.putBytes(bytes, length, at);
  return length;
}

/** The same for a string. */
export function putText(
  declaration: HashDeclaration,
  slot: Slot,
  text: string,
  at: number,
): number {
  const { window } = slot;
  const length = writeUtf8(text, window, at);
  try {
    // ASCII needs no check.
    if (length !== text.length) checkText(declaration, text);
    return length;
  } catch (error) {
    window.fill(0);
    throw error;
  }
}
