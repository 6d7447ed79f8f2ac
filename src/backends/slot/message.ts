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
  if (!isUint8Array(data)) return readBytes(declaration, data).length;
  // A detached array looks empty.
  return lengthOf(data) || (isAttached(data) ? 0 : readBytes(declaration, data).length);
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
  let at = start;
  for (let i = 0; i < parts.length; i++) {
    const length = putData(declaration, slot, parts[i], at);
    slot.putLength(length, at + length);
    at += length + LENGTH_SIZE;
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
    // ASCII needs no check, nor does text that left no U+FFFD.
    if (length !== text.length && slot.mayHoldReplacement(at, length)) checkText(declaration, text);
    return length;
  } catch (error) {
    window.fill(0);
    throw error;
  }
}
