// What the keys of hashes and ciphers have in common.
import { checkEncoding } from '../arguments.js';
import type { CipherDeclaration, HashDeclaration } from '../backends/contract.js';
import { outputDigest } from '../encoding/digest.js';
import { randomBytes } from '../encoding/random.js';
import { destroyedError } from '../errors.js';
import type { Named } from '../types/index.js';

export function generateKey(
  declaration: HashDeclaration | CipherDeclaration,
  encoding: unknown,
): Uint8Array | string {
  if (encoding === undefined) return randomBytes(declaration.keyLength);
  checkEncoding(declaration, encoding);
  return outputDigest(randomBytes(declaration.keyLength), encoding);
}

/** The key behind what `withKey` returns. */
export interface HeldKey<K> {
  /** Throws once the key has been destroyed. */
  get(): K;
  destroy(): void;
}

export function holdKey<K>({ name }: Named, key: K, wipe: (key: K) => void): HeldKey<K> {
  let isDestroyed = false;
  return {
    get() {
      if (isDestroyed) throw destroyedError(name, 'the prepared key has been destroyed');
      return key;
    },
    destroy() {
      wipe(key);
      isDestroyed = true;
    },
  };
}
