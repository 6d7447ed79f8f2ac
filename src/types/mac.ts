// MACs that differ from `VerifyingAlgorithm`: of fields, one-time, with a nonce, and HMAC.
import type { AlgorithmInfo, Bytes, Encoding, Keys, Message, Parts, Tag } from './common.js';
import type { Algorithm, PreparedKey, VerifyingPreparedKey } from './hash.js';
import type {
  FieldsHasher,
  OneTimeHasher,
  VerifyingHasher,
  VerifyingVectorHasher,
} from './hasher.js';
import type { AsyncDigests, BatchDigests, Digests, NonceTags, OneTimeTags } from './overloads.js';
import type { Source, SourceOf, VerifyAsyncOptions } from './source.js';

/** A MAC of an array of fields. The tag covers the boundaries between them. */
export interface FieldsMac extends Algorithm<'mac', Parts, FieldsHasher> {
  /**
   * Returns a prepared key: the same function with the key built in, for many messages. Its
   * `destroy()` wipes its copy of the key.
   */
  withKey(key: Bytes): PreparedFieldsMac;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(key: Bytes, fields: Parts, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   */
  verifyAsync(
    key: Bytes,
    source: SourceOf<Parts>,
    tag: Tag,
    options?: VerifyAsyncOptions,
  ): Promise<true>;
}

/** `macFields` with its key built in, from `withKey`. */
export interface PreparedFieldsMac extends PreparedKey<'mac', Parts, FieldsHasher> {
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(fields: Parts, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   */
  verifyAsync(source: SourceOf<Parts>, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/**
 * A MAC whose key may authenticate only one message. For that reason it has no `withKey` or
 * `batch`.
 */
export interface OneTimeMac
  extends AlgorithmInfo<'one-time-mac'>,
    OneTimeTags<[key: Bytes, message: Message]> {
  /**
   * Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. **Never
   * use a key for two messages.**
   */
  async: AsyncDigests<[key: Bytes, source: Source]>;
  /** Returns a hasher, for a message that comes in pieces. **Never use a key for two messages.** */
  create(key: Bytes): OneTimeHasher;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(key: Bytes, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   */
  verifyAsync(key: Bytes, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
  /** Returns a new random key from the platform's secure generator. */
  generateKey: Keys;
}

/** The members that a MAC with a nonce shares with its prepared keys. */
interface NonceMacInfo extends AlgorithmInfo<'mac'> {
  /** The length of a nonce in bytes. */
  readonly nonceLength: number;
  /** Returns a new random nonce from the platform's secure generator. Send it with the message. */
  generateNonce(): Uint8Array<ArrayBuffer>;
}

/**
 * A MAC that takes a nonce, from `wegmanCarter`. **Never use a nonce for two messages under the
 * same key.**
 */
export interface NonceMac<M = Message, H = OneTimeHasher>
  extends NonceMacInfo,
    NonceTags<[key: Bytes, nonce: Bytes, message: M]> {
  /**
   * Returns a hasher, for a message that comes in pieces. **Never use a nonce for two messages
   * under the same key.**
   */
  create(key: Bytes, nonce: Bytes): H;
  /**
   * Returns a prepared key: the same function with the key built in, for many messages. Its
   * `destroy()` wipes its copy of the key.
   */
  withKey(key: Bytes): PreparedNonceMac<M, H>;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(key: Bytes, nonce: Bytes, message: M, tag: Tag, encoding?: Encoding): boolean;
  /** Returns a new random key from the platform's secure generator. */
  generateKey: Keys;
}

/**
 * A MAC that takes a nonce, with its key built in. **Never use a nonce for two messages under the
 * same key.**
 */
export interface PreparedNonceMac<M = Message, H = OneTimeHasher>
  extends NonceMacInfo,
    NonceTags<[nonce: Bytes, message: M]> {
  /**
   * Returns a hasher, for a message that comes in pieces. **Never use a nonce for two messages
   * under the same key.**
   */
  create(nonce: Bytes): H;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(nonce: Bytes, message: M, tag: Tag, encoding?: Encoding): boolean;
  /** Wipes the key, after which calls throw. Hashers that it has already created keep working. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/** A MAC that takes a nonce and a message in parts. */
export type VectorNonceMac = NonceMac<Parts, VerifyingVectorHasher>;

/**
 * An HMAC whose tag may be truncated. A key is bytes or a string, of any length but 0. `keyLength`
 * is only the length that `generateKey` returns.
 */
export interface TruncatedHmac
  extends AlgorithmInfo<'mac'>,
    Digests<[key: Message, message: Message]> {
  /** Hashes many messages in one call. On short messages this is faster than a loop. */
  batch: BatchDigests<[key: Message, messages: readonly Message[]]>;
  /** Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. */
  async: AsyncDigests<[key: Message, source: Source]>;
  /** Returns a hasher, for a message that comes in pieces. */
  create(key: Message): VerifyingHasher;
  /**
   * Returns a prepared key: the same function with the key built in, for many messages. Its
   * `destroy()` wipes its copy of the key.
   */
  withKey(key: Message): VerifyingPreparedKey<'mac'>;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   *
   * @example
   * ```js
   * import { hmacSha256 } from 'brwhash';
   *
   * const tag = hmacSha256('a shared secret', 'the body', 'base64');
   * console.log(hmacSha256.verify('a shared secret', 'the body', tag, 'base64')); // true
   * ```
   */
  verify(key: Message, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   */
  verifyAsync(key: Message, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
  /** Returns a new random key from the platform's secure generator. */
  generateKey: Keys;
}

/** An HMAC with its full-length tag. A key is bytes or a string, of any length but 0. */
export interface Hmac extends TruncatedHmac {
  /**
   * Returns the same MAC with its tag cut to the first `length` bytes, which must be 16 or more.
   */
  truncated(length: number): TruncatedHmac;
}
