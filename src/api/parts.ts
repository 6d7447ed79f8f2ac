// Messages that are arrays of parts.
import { FRAMES } from '../backends/frames.js';
import { typeName } from '../encoding/bytes.js';
import { checkSource, isMessage, type Reader } from '../io/source.js';
import { checkData } from '../message.js';
import type { AlgorithmInfo } from '../types/index.js';
import type { Calls, Definition } from './declare.js';
import { FOR_PARTS } from './hasher.js';

/** Reading an array may run a getter, which may call the package. So a driver gets a copy. */
function copyParts(definition: Definition, message: unknown, argument: string): unknown[] {
  const { name } = definition;
  const { word, most } = definition.parts as Parts;
  if (!Array.isArray(message)) {
    throw new TypeError(
      `${name}: ${argument} must be an array of ${word}, got ${typeName(message)}`,
    );
  }
  const count = message.length;
  if (count > most) {
    throw new RangeError(`${name}: ${argument}.length must be 0 to ${most} ${word}, got ${count}`);
  }
  const parts: unknown[] = [];
  // A hole will be refused, and the array may have billions more.
  for (let i = 0, part: unknown = ''; i < count && part !== undefined; i++) {
    part = message[i];
    parts.push(part);
  }
  return parts;
}

/** For a copy that a driver has refused: throws the error that names the part at fault. */
function checkParts(algorithm: AlgorithmInfo, parts: unknown, argument: string): void {
  (parts as unknown[]).map((part, i) => checkData(algorithm, part, `${argument}[${i}]`));
}

/** An array holds a source for each part. A stream, a Blob or a file is a message of one part. */
function checkSources(algorithm: Definition, source: unknown): (() => Reader)[] | undefined {
  if (!Array.isArray(source) && !isMessage(source)) return undefined;
  const parts = copyParts(algorithm, source, 'source');
  return parts.map((part, i) => checkSource(algorithm, `source[${i}]`, part));
}

/** The same calls, for messages in parts. */
function overParts(calls: Calls): Calls {
  const { declaration, driver, readKey, start } = calls;
  function withCopy<T>(message: unknown, call: (parts: unknown[]) => T): T {
    const parts = copyParts(declaration, message, 'message');
    try {
      return call(parts);
    } catch (error) {
      checkParts(declaration, parts, 'message');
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

export interface Parts {
  /** What errors call them. */
  readonly word: string;
  readonly most: number;
  readonly copy: typeof copyParts;
  readonly check: typeof checkParts;
  readonly checkSources: typeof checkSources;
  readonly over: (calls: Calls) => Calls;
}

/** The members of a definition whose messages are arrays of up to `most` parts. */
export function inParts(
  word: string,
  most: number,
): Pick<Required<Definition>, 'frames' | 'hashers' | 'parts'> {
  return {
    frames: FRAMES,
    hashers: FOR_PARTS,
    parts: { word, most, copy: copyParts, check: checkParts, checkSources, over: overParts },
  };
}
