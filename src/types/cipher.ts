// Ciphers. ./overloads.ts explains why each overload has its own comment.
import type { Bytes, Keys, Message } from './common.js';

/** The options of `seal` and `open`. */
export interface SealOptions {
  /**
   * Associated data: the tag covers it, but it is neither encrypted nor sent. Both sides must give
   * the same. To give none, leave it out: `undefined` is an error.
   */
  readonly aad?: Message;
}

/** The options of `encrypt` and `decrypt`. */
export interface CipherOptions {
  /**
   * Associated data: the tag covers it, but it is neither encrypted nor sent. Both sides must give
   * the same. `undefined` means none.
   */
  readonly aad?: Message | undefined;
  /**
   * An array of exactly the result's length, to fill and return. To work in place, let it start
   * where the input does.
   */
  readonly output?: Uint8Array | undefined;
}

/** The properties that describe a cipher. */
interface CipherInfo {
  /** The cipher's name, such as `'xchacha20poly1305'`. */
  readonly name: string;
  /** Always `'aead'`: authenticated encryption with associated data. */
  readonly kind: 'aead';
  /** The length of a key in bytes. */
  readonly keyLength: number;
  /** The length of a nonce in bytes. */
  readonly nonceLength: number;
  /** The length in bytes of the tag that follows a ciphertext. */
  readonly tagLength: number;
}

/** The overloads of `encrypt`. */
interface Encrypt<Inputs extends unknown[]> {
  /**
   * Encrypts and authenticates the plaintext. Returns the ciphertext and then the tag as new bytes.
   *
   * **Never use a nonce for two messages under the same key**: an attacker could read both and
   * forge others.
   *
   * @example
   * ```js
   * import { chacha20poly1305 } from 'brwhash';
   *
   * const cipher = chacha20poly1305.withKey(chacha20poly1305.generateKey());
   * const nonce = new Uint8Array(cipher.nonceLength);
   * new DataView(nonce.buffer).setBigUint64(4, 1n, true); // count this key's messages
   * const ciphertext = cipher.encrypt(nonce, 'hello');
   * console.log(new TextDecoder().decode(cipher.decrypt(nonce, ciphertext)) === 'hello'); // true
   * ```
   */
  (...args: [...Inputs, options?: CipherOptions & { output?: undefined }]): Uint8Array<ArrayBuffer>;
  /**
   * Encrypts and authenticates the plaintext. Writes the ciphertext and then the tag to `output`
   * and returns that array.
   *
   * **Never use a nonce for two messages under the same key**: an attacker could read both and
   * forge others.
   */
  <T extends Uint8Array>(...args: [...Inputs, options: CipherOptions & { output: T }]): T;
  /**
   * Encrypts and authenticates the plaintext. Returns the ciphertext and then the tag, in `output`
   * if one is given.
   *
   * **Never use a nonce for two messages under the same key**: an attacker could read both and
   * forge others.
   */
  (...args: [...Inputs, options?: CipherOptions | undefined]): Uint8Array;
}

/** The overloads of `decrypt`. */
interface Decrypt<Inputs extends unknown[]> {
  /**
   * Verifies and decrypts the ciphertext and its tag, or throws a `VerificationError`. Returns the
   * plaintext as new bytes.
   */
  (...args: [...Inputs, options?: CipherOptions & { output?: undefined }]): Uint8Array<ArrayBuffer>;
  /**
   * Verifies and decrypts the ciphertext and its tag, or throws a `VerificationError`. Writes the
   * plaintext to `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, options: CipherOptions & { output: T }]): T;
  /**
   * Verifies and decrypts the ciphertext and its tag, or throws a `VerificationError`. Returns the
   * plaintext, in `output` if one is given.
   */
  (...args: [...Inputs, options?: CipherOptions | undefined]): Uint8Array;
}

/** An authenticated cipher whose caller chooses the nonces. */
export interface Cipher extends CipherInfo {
  /**
   * Returns the ciphertext and then the tag. **Never use a nonce for two messages under the same
   * key**: an attacker could read both and forge others.
   */
  encrypt: Encrypt<[key: Bytes, nonce: Bytes, plaintext: Message]>;
  /** Returns the plaintext, or throws a `VerificationError`. */
  decrypt: Decrypt<[key: Bytes, nonce: Bytes, ciphertext: Bytes]>;
  /** Returns the same cipher with the key built in. Its `destroy()` wipes its copy of the key. */
  withKey(key: Bytes): PreparedCipher;
  /** Returns a new random key from the platform's secure generator. */
  generateKey: Keys;
}

/** A cipher with its key built in, from `withKey`. */
export interface PreparedCipher extends CipherInfo {
  /**
   * Returns the ciphertext and then the tag. **Never use a nonce for two messages under the same
   * key**: an attacker could read both and forge others.
   */
  encrypt: Encrypt<[nonce: Bytes, plaintext: Message]>;
  /** Returns the plaintext, or throws a `VerificationError`. */
  decrypt: Decrypt<[nonce: Bytes, ciphertext: Bytes]>;
  /** Wipes the key, after which calls throw. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/** A cipher whose nonce is long enough to be chosen at random, which `seal` does for you. */
export interface SealingCipher extends Cipher {
  /**
   * Encrypts and authenticates the plaintext under a new random nonce. Returns the nonce, the
   * ciphertext and the tag in one array.
   *
   * @example
   * ```js
   * import { xchacha20poly1305 } from 'brwhash';
   *
   * const key = xchacha20poly1305.generateKey();
   * const sealed = xchacha20poly1305.seal(key, 'meet at noon');
   * const opened = xchacha20poly1305.open(key, sealed);
   * console.log(new TextDecoder().decode(opened) === 'meet at noon'); // true
   * ```
   */
  seal(key: Bytes, plaintext: Message, options?: SealOptions): Uint8Array<ArrayBuffer>;
  /**
   * Returns the plaintext of what `seal` returned. Throws a `VerificationError` if the data was
   * changed, or the key or `aad` is wrong.
   *
   * @example
   * ```js
   * import { VerificationError, xchacha20poly1305 } from 'brwhash';
   *
   * const key = xchacha20poly1305.generateKey();
   * const sealed = xchacha20poly1305.seal(key, 'a private note', { aad: 'user 7' });
   * try {
   *   xchacha20poly1305.open(key, sealed, { aad: 'user 8' });
   * } catch (error) {
   *   console.log(error instanceof VerificationError); // true
   * }
   * ```
   */
  open(key: Bytes, sealed: Bytes, options?: SealOptions): Uint8Array<ArrayBuffer>;
  /**
   * Returns the same cipher with the key built in. Its `destroy()` wipes its copy of the key.
   *
   * @example
   * ```js
   * import { xchacha20poly1305 } from 'brwhash';
   *
   * const notes = xchacha20poly1305.withKey(xchacha20poly1305.generateKey());
   * console.log(new TextDecoder().decode(notes.open(notes.seal('hello'))) === 'hello'); // true
   * notes.destroy();
   * ```
   */
  withKey(key: Bytes): PreparedSealingCipher;
}

/** A cipher that has `seal` and `open`, with its key built in. */
export interface PreparedSealingCipher extends PreparedCipher {
  /**
   * Encrypts and authenticates the plaintext under a new random nonce. Returns the nonce, the
   * ciphertext and the tag in one array.
   */
  seal(plaintext: Message, options?: SealOptions): Uint8Array<ArrayBuffer>;
  /**
   * Returns the plaintext of what `seal` returned. Throws a `VerificationError` if the data was
   * changed, or the key or `aad` is wrong.
   */
  open(sealed: Bytes, options?: SealOptions): Uint8Array<ArrayBuffer>;
}
