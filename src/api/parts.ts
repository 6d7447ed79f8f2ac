// Messages that are arrays of parts.
import type { Declaration } from '../backends/contract.js';
import { typeName } from '../encoding/bytes.js';
import { checkData } from '../message.js';
import type { Facts } from '../types.js';
import type { Calls } from './declare.js';

/** Equals BRWHASH_MAX_PARTS. */
const MAX_PARTS = 255;

/** Reading an array may run a getter, which may call the package. So a driver gets a copy. */
export function copyParts({ name }: Facts, message: unknown, argument: string): unknown[] {
  if (!Array.isArray(message)) {
    throw new TypeError(`${name}: ${argument} must be an array of parts, got ${typeName(message)}`);
  }
  const count = message.length;
  if (count > MAX_PARTS) {
    throw new RangeError(
      `${name}: ${argument}.length must be 0 to ${MAX_PARTS} parts, got ${count}`,
    );
  }
  const parts = new Array<unknown>(count);
  for (let i = 0; i < count; i++) parts[i] = message[i];
  return parts;
}

/** For a message that a driver has refused: throws the error that names it, or the part at fault. */
export function checkMessage(declaration: Declaration, message: unknown, argument: string): void {
  if (!declaration.takesParts) checkData(declaration, message, argument);
  else (message as unknown[]).map((part, i) => checkData(declaration, part, `${argument}[${i}]`));
}

/** The same calls, for messages in parts. */
export function overParts(calls: Calls): Calls {
  const { declaration, driver, readKey, start } = calls;
  function withCopy<T>(message: unknown, call: (parts: unknown[]) => T): T {
    const parts = copyParts(declaration, message, 'message');
    try {
      return call(parts);
    } catch (error) {
      checkMessage(declaration, parts, 'message');
      throw error;
    }
  }
  return {
    declaration,
    driver,
    readKey,
    start,
    hash: (key, nonce, message, output) =>
      withCopy(message, (parts) => calls.hash(key, nonce, parts, output)),
    verify: (key, nonce, message, tag, encoding) =>
      withCopy(message, (parts) => calls.verify(key, nonce, parts, tag, encoding)),
  };
}
