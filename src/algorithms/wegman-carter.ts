// A MAC from any universal hash and a nonce. See native/lib/wegman_carter.h.
import { type Calls, declare, type Origin, origins, prepare } from '../api/declare.js';
import { hasherOf } from '../api/hasher.js';
import { publish, randomKey } from '../api/shapes.js';
import { typeName } from '../encoding/bytes.js';
import { randomBytes } from '../encoding/random.js';
import type { Algorithm, NonceMac, VectorHash, VectorNonceMac } from '../types/index.js';

/** The key is XChaCha20's, and then the hash's. */
const PAD_KEY_LENGTH = 32;
const NONCE_LENGTH = 24;

const NONCES = { nonceLength: NONCE_LENGTH, generateNonce: () => randomBytes(NONCE_LENGTH) };

function withNonce(calls: Calls): object {
  return publish(calls, (key, nonce, message, output) => calls.hash(key, nonce, message, output), {
    ...NONCES,
    verify: (key, nonce, message, tag, encoding) =>
      calls.verify(key, nonce, message, tag, encoding),
    create: (key, nonce) => hasherOf(calls.start(key, nonce, 'data')),
    withKey: (key) => withNonceAlone(...prepare(calls, key)),
    generateKey: (encoding) => randomKey(calls.declaration, encoding),
  });
}

function withNonceAlone(calls: Calls, destroy: () => void): object {
  const none = undefined;
  return publish(calls, (nonce, message, output) => calls.hash(none, nonce, message, output), {
    ...NONCES,
    verify: (nonce, message, tag, encoding) => calls.verify(none, nonce, message, tag, encoding),
    create: (nonce) => hasherOf(calls.start(none, nonce, 'data')),
    destroy,
  });
}

const made = /* @__PURE__ */ new WeakMap<Origin, object>();

/**
 * Makes a MAC of a universal hash, on the hash's back end. Every message needs its own nonce: one
 * that is used twice under a key lets an attacker forge tags.
 */
export function wegmanCarter(hash: VectorHash): VectorNonceMac;
/** The same for a hash of one run of bytes. */
export function wegmanCarter(hash: Algorithm<'universal'>): NonceMac;
export function wegmanCarter(hash: unknown): object {
  const origin = origins.get(hash as object);
  if (origin?.declaration.kind !== 'universal') {
    const got = origin
      ? `${origin.declaration.name}, whose kind is '${origin.declaration.kind}'`
      : typeName(hash);
    throw new TypeError(
      `wegmanCarter: hash must be one of this package's universal hashes, such as decbrwhash1305, got ${got}`,
    );
  }
  const { declaration, backend } = origin;
  const masked = {
    ...declaration,
    name: `wegmanCarter(${declaration.name})`,
    kind: 'mac' as const,
    keyLength: PAD_KEY_LENGTH + declaration.keyLength,
    nonceLength: NONCE_LENGTH,
  };
  const mac = made.get(origin) ?? declare(masked, withNonce, backend);
  made.set(origin, mac);
  return mac;
}
