// Secrets, and the keys that each purpose derives from them.
import { readField, readText, wrongType } from '../arguments.js';
import { DISPOSE } from '../dispose.js';
import { encodeUtf8 } from '../encoding/utf8.js';
import { argumentError, destroyedError } from '../errors.js';
import { hkdfSha256, type Message, macFields, xchacha20poly1305 } from '../index.js';
import { isAll, zeroKeyError } from '../zero-key.js';
import { createPurpose } from './purpose.js';
import type { Keyring } from './types.js';

const MIN_SECRET_LENGTH = 32;

/** Text is never decoded, so this also looks for zeros in hex or Base64, with padding and a newline. */
const isZeros = (secret: Uint8Array): boolean =>
  isAll(0, secret, secret.length) ||
  isAll('0'.charCodeAt(0), secret, secret.length - '\r\n'.length) ||
  isAll('A'.charCodeAt(0), secret, secret.length - '==\r\n'.length);

/** Returns a copy, which the caller wipes. */
function readSecret(value: unknown, index: number): Uint8Array {
  const argument = `secrets[${index}]`;
  const field = readField('keyring', argument, value, ' (is it unset?)');
  const secret = typeof field === 'string' ? encodeUtf8(field) : field.slice();
  const isShort = secret.length < MIN_SECRET_LENGTH;
  if (!isShort && !isZeros(secret)) return secret;
  secret.fill(0);
  if (!isShort) throw zeroKeyError('keyring', argument);
  const problem = `must have ${MIN_SECRET_LENGTH} bytes or more, got ${secret.length} (mac.generateKey('hex') makes one)`;
  throw argumentError(RangeError, 'keyring', argument, problem);
}

function deriveKey<T>(secret: Uint8Array, info: string, withKey: (key: Uint8Array) => T): T {
  const key = hkdfSha256(secret, { info });
  try {
    return withKey(key);
  } finally {
    key.fill(0);
  }
}

/**
 * Holds the secrets for tokens and signed URLs, newest first. The first secret signs and seals, and
 * any of them verifies and opens.
 *
 * Each secret is 32 or more random bytes, or random text of that length. Text is never decoded,
 * even if it is hex. Do not use a password.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { keyring } from 'brwhash/tokens';
 *
 * const [secret, oldSecret] = [mac.generateKey('hex'), mac.generateKey('hex')];
 * const oldToken = keyring([oldSecret]).for('session').sign('user=7', { expiresIn: '1h' });
 *
 * const sessions = keyring([secret, oldSecret]).for('session');
 * const { value, stale } = sessions.verify(oldToken);
 * console.log(value === 'user=7' && stale); // true
 * ```
 */
export function keyring(secrets: readonly (Message | undefined)[]): Keyring {
  if (!Array.isArray(secrets)) {
    throw wrongType('keyring', 'secrets', 'an array, newest first', secrets);
  }
  if (secrets.length === 0) {
    throw argumentError(RangeError, 'keyring', 'secrets', 'must not be empty');
  }
  const copies: Uint8Array[] = [];
  function destroy(): void {
    for (const copy of copies.splice(0)) copy.fill(0);
  }
  try {
    for (const [index, secret] of secrets.entries()) copies.push(readSecret(secret, index));
  } catch (error) {
    destroy();
    throw error;
  }

  return Object.freeze({
    for(purpose: unknown) {
      const name = readText('keyring.for', 'purpose', purpose);
      if (copies.length === 0)
        throw destroyedError('keyring.for', 'the keyring has been destroyed');
      return createPurpose(
        copies.map((secret) => deriveKey(secret, `brwhash token 1 ${name}`, macFields.withKey)),
        copies.map((secret) =>
          deriveKey(secret, `brwhash sealed token 1 ${name}`, xchacha20poly1305.withKey),
        ),
      );
    },
    destroy,
    [DISPOSE]: destroy,
  });
}
