// Secrets, and the keys that each purpose derives from them.
import { typeName } from '../encoding/bytes.js';
import { utf8Of } from '../encoding/utf8.js';
import { hmacSha256, type Message, macFields } from '../index.js';
import { readField, readText } from './arguments.js';
import { purposeOf } from './purpose.js';
import type { Keyring } from './types.js';

const SHORTEST_SECRET = 32;

/** HKDF's salt where there is none. */
const NO_SALT = /* @__PURE__ */ new Uint8Array(32);

function checkSecret(value: unknown, index: number): Message {
  const argument = `secrets[${index}]`;
  const secret = readField('keyring', argument, value, ' (is it unset?)');
  const { length } = typeof secret === 'string' ? utf8Of(secret).fill(0) : secret;
  if (length < SHORTEST_SECRET) {
    throw new RangeError(
      `keyring: ${argument} must have ${SHORTEST_SECRET} bytes or more, got ${length} (mac.generateKey('hex') makes one)`,
    );
  }
  return secret;
}

function wipedAfter<T>(bytes: Uint8Array, use: (bytes: Uint8Array) => T): T {
  try {
    return use(bytes);
  } finally {
    bytes.fill(0);
  }
}

/**
 * Holds the secrets that sign tokens, newest first. The first signs, and any verifies. Each is 32 or
 * more random bytes, or random text of that length, which is never decoded.
 */
export function keyring(secrets: readonly (Message | undefined)[]): Keyring {
  if (!Array.isArray(secrets)) {
    throw new TypeError(
      `keyring: secrets must be an array, newest first, got ${typeName(secrets)}`,
    );
  }
  if (secrets.length === 0) throw new RangeError('keyring: secrets must not be empty');
  // The two steps of HKDF-SHA-256 are taken apart, so that no secret has to be kept.
  // All are read first and checked again, since reading one may run a getter that spoils another.
  const extracted = Array.from(secrets, checkSecret)
    .map(checkSecret)
    .map((secret) => wipedAfter(hmacSha256(NO_SALT, secret), hmacSha256.withKey));
  let isDestroyed = false;

  return Object.freeze({
    for(purpose: unknown) {
      const info = `brwhash token 1 ${readText('keyring.for', 'purpose', purpose)}`;
      if (isDestroyed) throw new Error('keyring.for: the keyring has been destroyed');
      return purposeOf(
        extracted.map((expand) => wipedAfter(expand(`${info}\x01`), macFields.withKey)),
      );
    },
    destroy() {
      isDestroyed = true;
      for (const key of extracted) key.destroy();
    },
  });
}
