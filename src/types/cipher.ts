import type { Bytes, Keys, Message } from './index.js';

export interface SealOptions {
  /** Associated data: the tag covers it, but it is neither encrypted nor sent. Both sides need the same. */
  readonly aad?: Message;
}

export interface CipherOptions {
  /** As for `seal`. Here `undefined` stands for none. */
  readonly aad?: Message | undefined;
  /** An array of exactly the result's length, to fill and return. It may start where the input does. */
  readonly output?: Uint8Array | undefined;
}

/** Lengths are in bytes. */
interface CipherInfo {
  readonly name: string;
  /** Authenticated encryption with associated data. */
  readonly kind: 'aead';
  readonly keyLength: number;
  readonly nonceLength: number;
  readonly tagLength: number;
}

/** A function that gives new bytes, or fills an `output`. */
interface Fills<Inputs extends unknown[]> {
  (...args: [...Inputs, options?: CipherOptions & { output?: undefined }]): Uint8Array<ArrayBuffer>;
  <T extends Uint8Array>(...args: [...Inputs, options: CipherOptions & { output: T }]): T;
  (...args: [...Inputs, options?: CipherOptions | undefined]): Uint8Array;
}

/** A cipher under one key. */
export interface PreparedCipher extends CipherInfo {
  /** Gives the ciphertext and then the tag. No nonce may serve two messages under one key. */
  encrypt: Fills<[nonce: Bytes, plaintext: Message]>;
  /** Gives the plaintext, or throws a `VerificationError`. */
  decrypt: Fills<[nonce: Bytes, ciphertext: Bytes]>;
  /** Wipes the key. */
  destroy(): void;
}

export interface Cipher extends CipherInfo {
  /** Gives the ciphertext and then the tag. No nonce may serve two messages under one key. */
  encrypt: Fills<[key: Bytes, nonce: Bytes, plaintext: Message]>;
  /** Gives the plaintext, or throws a `VerificationError`. */
  decrypt: Fills<[key: Bytes, nonce: Bytes, ciphertext: Bytes]>;
  withKey(key: Bytes): PreparedCipher;
  /** A random key from the platform's secure generator. */
  generateKey: Keys;
}

export interface PreparedSealingCipher extends PreparedCipher {
  /** Encrypts under a new random nonce. Gives that, the ciphertext and the tag. */
  seal(plaintext: Message, options?: SealOptions): Uint8Array<ArrayBuffer>;
  /** Gives the plaintext, or throws a `VerificationError`. */
  open(sealed: Bytes, options?: SealOptions): Uint8Array<ArrayBuffer>;
}

/** A cipher whose nonce is so long that it can be random. */
export interface SealingCipher extends Cipher {
  /** Encrypts under a new random nonce. Gives that, the ciphertext and the tag. */
  seal(key: Bytes, plaintext: Message, options?: SealOptions): Uint8Array<ArrayBuffer>;
  /** Gives the plaintext, or throws a `VerificationError`. */
  open(key: Bytes, sealed: Bytes, options?: SealOptions): Uint8Array<ArrayBuffer>;
  withKey(key: Bytes): PreparedSealingCipher;
}
