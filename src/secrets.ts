// The secrets of tokens and JWTs, and their rotation: the first one signs, and any of them verifies.
import { readField } from './arguments.js';
import { encodeUtf8 } from './encoding/utf8.js';
import { argumentError } from './errors.js';
import type { Encoding } from './types/index.js';
import { isAll, zeroKeyError } from './zero-key.js';

/** The fewest bytes of a secret that is meant to be random. */
export const MIN_SECRET_LENGTH = 32;

/** Text is never decoded, so this also looks for zeros in hex or Base64, with padding and a newline. */
const isZeros = (secret: Uint8Array): boolean =>
  isAll(0, secret, secret.length) ||
  (secret.length >= MIN_SECRET_LENGTH &&
    (isAll('0'.charCodeAt(0), secret, secret.length - '\r\n'.length) ||
      isAll('A'.charCodeAt(0), secret, secret.length - '==\r\n'.length)));

export function shortSecretError(
  caller: string,
  argument: string,
  least: number,
  length: number,
): Error {
  const needed = least > 1 ? `have ${least} bytes or more, got ${length}` : 'not be empty';
  const problem = `must ${needed} (mac.generateKey('hex') makes one)`;
  return argumentError(RangeError, caller, argument, problem);
}

export function wipeSecrets(copies: Uint8Array[]): void {
  for (const copy of copies.splice(0)) copy.fill(0);
}

/** Returns copies, which the caller wipes. Each has `least` bytes or more. */
export function readSecrets(
  caller: string,
  secrets: readonly unknown[],
  least: number,
): Uint8Array[] {
  if (secrets.length === 0) throw argumentError(RangeError, caller, 'secrets', 'must not be empty');
  const copies: Uint8Array[] = [];
  try {
    for (const [index, value] of secrets.entries()) {
      const argument = `secrets[${index}]`;
      const field = readField(caller, argument, value, ' (is it unset?)');
      const secret = typeof field === 'string' ? encodeUtf8(field) : field.slice();
      copies.push(secret);
      if (secret.length < least) throw shortSecretError(caller, argument, least, secret.length);
      if (isZeros(secret)) throw zeroKeyError(caller, argument);
    }
    return copies;
  } catch (error) {
    wipeSecrets(copies);
    throw error;
  }
}

interface Verifier<M> {
  verify(message: M, tag: string, encoding: Encoding): boolean;
}

/** The index of the key that made the tag, which is in Base64url, or −1. */
export function indexOfSigner<M>(keys: readonly Verifier<M>[], message: M, tag: string): number {
  for (let i = 0; i < keys.length; i++) if (keys[i].verify(message, tag, 'base64url')) return i;
  return -1;
}
