// brwhash keygen
import { writeFileSync } from 'node:fs';
import { textOf } from '../api/text.js';
import type { AnyAlgorithm } from './library.js';
import { causeOf, Failure, print, toBytes, wrongUse } from './output.js';

export async function keygen(algorithm: AnyAlgorithm, file = '-'): Promise<void> {
  if (algorithm.kind === 'hash') throw wrongUse(`${algorithm.name} takes no key`);
  const key = algorithm.generateKey();
  const line = `${textOf(key, 'hex')}\n`;
  key.fill(0);
  if (file === '-') return print(line);
  try {
    // `wx` also refuses a link that points nowhere.
    writeFileSync(toBytes(file), line, { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    throw new Failure(`cannot create ${file}: ${causeOf(error)}`, 1);
  }
}
