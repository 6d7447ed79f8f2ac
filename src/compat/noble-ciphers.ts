// The ciphers of `@noble/ciphers/chacha.js`.
import { readExactly, wrongType } from '../arguments.js';
import { isUint8Array, overlapsPartly } from '../encoding/bytes.js';
import { destroyedError } from '../errors.js';
import * as core from '../index.js';

/** A given `output` has exactly the result's length. */
type Crypt = (data: Uint8Array, output?: Uint8Array) => Uint8Array<ArrayBuffer>;
type Direction = 'encrypt' | 'decrypt';
type Create = (key: Uint8Array, nonce: Uint8Array, aad?: Uint8Array) => Record<Direction, Crypt>;
type NobleCipher = Create & Record<'blockSize' | 'nonceLength' | 'tagLength', number>;

function nobleCipher(cipher: core.Cipher): NobleCipher & Record<'withAAD', true> {
  const { name, nonceLength, tagLength } = cipher;
  function checkBytes(argument: string, value: unknown): void {
    if (!isUint8Array(value)) throw wrongType(name, argument, 'a Uint8Array', value);
  }
  const create: Create = (key, givenNonce, aad) => {
    checkBytes('key', key);
    checkBytes('nonce', givenNonce);
    if (aad !== undefined) checkBytes('aad', aad);
    const nonce = new Uint8Array(readExactly(cipher, 'nonce', nonceLength, givenNonce));
    let hasEncrypted = false;
    const crypt = (direction: Direction, data: Uint8Array, output?: Uint8Array) => {
      checkBytes('data', data);
      // noble allows the input and the output to overlap in any way.
      const copy = isUint8Array(output) && overlapsPartly(data, output) && new Uint8Array(data);
      try {
        return cipher[direction](key, nonce, copy || data, { aad, output }) as ReturnType<Crypt>;
      } catch (error) {
        // noble's errors have no code, so programs compare its message.
        throw error instanceof core.VerificationError
          ? new core.VerificationError('invalid tag')
          : error;
      } finally {
        if (copy) copy.fill(0);
      }
    };
    return {
      encrypt(data, output) {
        if (hasEncrypted) throw destroyedError(name, 'cannot encrypt twice with one key and nonce');
        hasEncrypted = true;
        return crypt('encrypt', data, output);
      },
      decrypt: (data, output) => crypt('decrypt', data, output),
    };
  };
  return Object.assign(create, { blockSize: 64, nonceLength, tagLength, withAAD: true as const });
}

/** noble's ChaCha20-Poly1305. Never use a nonce twice with the same key. */
export const chacha20poly1305 = /* @__PURE__ */ nobleCipher(core.chacha20poly1305);
/** noble's XChaCha20-Poly1305. Never use a nonce twice with the same key. */
export const xchacha20poly1305 = /* @__PURE__ */ nobleCipher(core.xchacha20poly1305);
