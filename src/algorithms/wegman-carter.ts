// A MAC from any universal hash and a nonce. See native/lib/wegman_carter.h.
import { declare, declared } from '../api/declare.js';
import { type HashCalls, hashCalls, prepare } from '../api/hash/calls.js';
import { createHasher } from '../api/hash/hasher.js';
import { withMembers } from '../api/hash/members.js';
import { generateKey } from '../api/keys.js';
import type { Backend, HashDeclaration } from '../backends/contract.js';
import { typeName } from '../encoding/bytes.js';
import { randomBytes } from '../encoding/random.js';
import { argumentError } from '../errors.js';
import type { Algorithm, NonceMac, VectorHash, VectorNonceMac } from '../types/index.js';

/** The key is XChaCha20's, and then the hash's. */
const PAD_KEY_LENGTH = 32;
const NONCE_LENGTH = 24;

const NONCES = { nonceLength: NONCE_LENGTH, generateNonce: () => randomBytes(NONCE_LENGTH) };

function nonceMac(declaration: HashDeclaration, backend: () => Backend): object {
  const calls = hashCalls(declaration, () => backend().loadHash(declaration));
  return withMembers(
    calls,
    (key, nonce, message, output) => calls.hash(key, nonce, message, output),
    {
      ...NONCES,
      verify: (key, nonce, message, tag, encoding) =>
        calls.verify(key, nonce, message, tag, encoding),
      create: (key, nonce) => createHasher(calls.start(key, nonce, 'data')),
      withKey: (key) => preparedNonceMac(...prepare(calls, key)),
      generateKey: (encoding) => generateKey(calls.declaration, encoding),
    },
  );
}

function preparedNonceMac(calls: HashCalls, destroy: () => void): object {
  const none = undefined;
  return withMembers(calls, (nonce, message, output) => calls.hash(none, nonce, message, output), {
    ...NONCES,
    verify: (nonce, message, tag, encoding) => calls.verify(none, nonce, message, tag, encoding),
    create: (nonce) => createHasher(calls.start(none, nonce, 'data')),
    destroy,
  });
}

/** By their hashes. */
const macs = /* @__PURE__ */ new WeakMap<object, object>();

/**
 * Makes a MAC of a universal hash whose message is an array of parts. Never use a nonce twice with the
 * same key: that lets an attacker forge tags.
 */
export function wegmanCarter(hash: VectorHash): VectorNonceMac;
/**
 * Makes a MAC of a universal hash, on the hash's back end. Never use a nonce twice with the same key:
 * that lets an attacker forge tags.
 *
 * @example
 * ```js
 * import { hash2l128, wegmanCarter } from 'brwhash';
 *
 * const mac = wegmanCarter(hash2l128);
 * const [key, nonce] = [mac.generateKey(), mac.generateNonce()];
 * console.log(mac.verify(key, nonce, 'hello', mac(key, nonce, 'hello'))); // true
 * ```
 */
export function wegmanCarter(hash: Algorithm<'universal'>): NonceMac;
export function wegmanCarter(hash: unknown): object {
  const found = declared.get(hash as object);
  if (found?.declaration.kind !== 'universal') {
    const got = found
      ? `${found.declaration.name}, whose kind is '${found.declaration.kind}'`
      : typeName(hash);
    const problem = `must be one of this package's universal hashes, such as decbrwhash1305, got ${got}`;
    throw argumentError(TypeError, 'wegmanCarter', 'hash', problem);
  }
  const { declaration, backend } = found;
  const masked: HashDeclaration = {
    ...declaration,
    name: `wegmanCarter(${declaration.name})`,
    kind: 'mac',
    keyLength: PAD_KEY_LENGTH + declaration.keyLength,
    nonceLength: NONCE_LENGTH,
  };
  const mac: object = macs.get(hash as object) ?? declare(masked, nonceMac, backend);
  macs.set(hash as object, mac);
  return mac;
}
