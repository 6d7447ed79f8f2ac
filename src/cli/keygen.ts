// brwhash keygen
import { closeSync, fsyncSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { causeOf, Failure, print, toBytes, wrongUse } from './output.js';
import type { AnyAlgorithm } from './package.js';

/** Leaves all of the text or no file: a part of an HMAC key would pass for a key. */
function createPrivate(path: Buffer, text: string): void {
  // `wx` also refuses a link that points nowhere.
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
  if (algorithm.kind === 'hash') throw wrongUse(`${algorithm.name} takes no key`);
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
