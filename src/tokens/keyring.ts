// Secrets, and the keys that each purpose derives from them.
import { readText, wrongType } from '../arguments.js';
import { DISPOSE } from '../dispose.js';
import { destroyedError } from '../errors.js';
import { hkdfSha256, type Message, macFields, xchacha20poly1305 } from '../index.js';
import { MIN_SECRET_LENGTH, readSecrets, wipeSecrets } from '../secrets.js';
import { createPurpose } from './purpose.js';
import type { Keyring } from './types.js';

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
  const copies = readSecrets('keyring', secrets, MIN_SECRET_LENGTH);
  const destroy = (): void => wipeSecrets(copies);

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
