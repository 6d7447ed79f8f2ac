// The ciphers of `@noble/ciphers/chacha.js`.
import { readExactly, wrongType } from '../arguments.js';
import { isUint8Array, overlapsPartly } from '../encoding/bytes.js';
import { destroyedError } from '../errors.js';
import {
  type Cipher,
  chacha20poly1305 as chacha,
  VerificationError,
  xchacha20poly1305 as xchacha,
} from '../index.js';

/** A cipher under one key and nonce. A given `output` has exactly the result's length. */
interface Keyed {
  /** Returns the ciphertext and its tag. It throws if it has been called before. */
  encrypt(plaintext: Uint8Array, output?: Uint8Array): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws a `VerificationError`. */
  decrypt(ciphertext: Uint8Array, output?: Uint8Array): Uint8Array<ArrayBuffer>;
}

type NobleCipher = ((key: Uint8Array, nonce: Uint8Array, aad?: Uint8Array) => Keyed) &
  Readonly<Record<'blockSize' | 'nonceLength' | 'tagLength', number> & Record<'withAAD', true>>;

function nobleCipher(cipher: Cipher): NobleCipher {
  const { name, nonceLength, tagLength } = cipher;

  function checked(argument: string, value: unknown): Uint8Array {
    if (isUint8Array(value)) return value;
    throw wrongType(name, argument, 'a Uint8Array', value);
  }

  /** Unlike ours, noble's input may overlap the output in any way. It is then moved there first. */
  function movedTo(output: unknown, input: Uint8Array): Uint8Array {
    if (!isUint8Array(output) || !overlapsPartly(input, output)) return input;
    if (output.length !== input.length + tagLength) return new Uint8Array(input);
    output.set(input);
    return output.subarray(0, input.length);
  }

  function create(key: Uint8Array, givenNonce: Uint8Array, aad?: Uint8Array): Keyed {
    checked('key', key);
    if (aad !== undefined) checked('aad', aad);
    const nonce = new Uint8Array(
      readExactly(cipher, 'nonce', nonceLength, checked('nonce', givenNonce)),
    );
    let isUsed = false;
    return {
      encrypt(plaintext, output) {
        if (isUsed) throw destroyedError(name, 'cannot encrypt twice with one key and nonce');
        isUsed = true;
        const input = movedTo(output, checked('plaintext', plaintext));
        return cipher.encrypt(key, nonce, input, { aad, output }) as Uint8Array<ArrayBuffer>;
      },
      decrypt(ciphertext, output) {
        const input = movedTo(output, checked('ciphertext', ciphertext));
        try {
          return cipher.decrypt(key, nonce, input, { aad, output }) as Uint8Array<ArrayBuffer>;
        } catch (error) {
          // noble's errors have no code, so programs compare its message.
          throw error instanceof VerificationError ? new VerificationError('invalid tag') : error;
        }
      },
    };
  }
  return Object.assign(create, { blockSize: 64, nonceLength, tagLength, withAAD: true as const });
}

/** noble's ChaCha20-Poly1305. Never use a nonce twice with the same key. */
export const chacha20poly1305: NobleCipher = /* @__PURE__ */ nobleCipher(chacha);

/** noble's XChaCha20-Poly1305. Never use a nonce twice with the same key. */
export const xchacha20poly1305: NobleCipher = /* @__PURE__ */ nobleCipher(xchacha);
