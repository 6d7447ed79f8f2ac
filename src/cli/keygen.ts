// brwhash keygen
import { closeSync, fsyncSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { causeOf, Failure, print, toBytes, usageError } from './output.js';
import type { AnyAlgorithm } from './package.js';

/** Writes all of the text or leaves no file, because a truncated HMAC key would still be accepted. */
function createPrivate(path: Buffer, text: string): void {
  // `wx` also refuses a dangling link.
  const file = openSync(path, 'wx', 0o600);
  try {
    try {
      writeFileSync(file, text);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    unlinkSync(path);
    throw error;
  }
}

export function keygen(algorithm: AnyAlgorithm, file = '-'): void {
  if (algorithm.kind === 'hash') throw usageError(`${algorithm.name} takes no key`);
  const line = `${algorithm.generateKey('hex')}\n`;
  if (file === '-') {
    print(line);
    return;
  }
  try {
    createPrivate(toBytes(file), line);
  } catch (error) {
    throw new Failure(`cannot create ${file}: ${causeOf(error)}`, 1);
  }
}
