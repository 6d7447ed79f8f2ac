// Keyed and unkeyed hashes. Most MACs have these types too; ./mac.ts has the others.
import type { AlgorithmInfo, Bytes, Encoding, Keys, Kind, Message, Parts, Tag } from './common.js';
import type { Hasher, SavingHasher, VectorHasher, VerifyingHasher } from './hasher.js';
import type { AsyncDigests, BatchDigests, BitDigests, Digests } from './overloads.js';
import type { Source, SourceOf, VerifyAsyncOptions } from './source.js';

/**
 * A keyed hash or a MAC: a function with methods. `M` is the type of its messages, and `H` is the
 * type of its hashers.
 */
export interface Algorithm<K extends Kind = Kind, M = Message, H = Hasher>
  extends AlgorithmInfo<K>,
    Digests<[key: Bytes, message: M]> {
  /** Hashes many messages in one call. On short messages this is faster than a loop. */
  batch: BatchDigests<[key: Bytes, messages: readonly M[]]>;
  /** Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. */
  async: AsyncDigests<[key: Bytes, source: SourceOf<M>]>;
  /** Returns a hasher, for a message that comes in pieces. */
  create(key: Bytes): H;
  /**
   * Returns a prepared key: the same function with the key built in, for many messages. Its
   * `destroy()` wipes its copy of the key.
   */
  withKey(key: Bytes): PreparedKey<K, M, H>;
  /** Returns a new random key from the platform's secure generator. */
  generateKey: Keys;
}

/**
 * An algorithm with its key built in, from `withKey`. The work that depends only on the key is done
 * once.
 */
export interface PreparedKey<K extends Kind = Kind, M = Message, H = Hasher>
  extends AlgorithmInfo<K>,
    Digests<[message: M]> {
  /** Hashes many messages in one call. On short messages this is faster than a loop. */
  batch: BatchDigests<[messages: readonly M[]]>;
  /** Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. */
  async: AsyncDigests<[source: SourceOf<M>]>;
  /** Returns a hasher, for a message that comes in pieces. */
  create(): H;
  /** Wipes the key, after which calls throw. Hashers that it has already created keep working. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/** An algorithm whose digests may be published, and so can be verified: a MAC or a PRF. */
export interface VerifyingAlgorithm<K extends Kind = Kind> extends Algorithm<K> {
  /**
   * Returns a hasher, for a message that comes in pieces.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const key = mac.generateKey();
   * const tag = mac.create(key).update('hel').update('lo').digest();
   * console.log(mac.verify(key, 'hello', tag)); // true
   * ```
   */
  create(key: Bytes): VerifyingHasher;
  /**
   * Returns a prepared key: the same function with the key built in, for many messages. Its
   * `destroy()` wipes its copy of the key.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const sign = mac.withKey(mac.generateKey());
   * console.log(sign.verify('hello', sign('hello'))); // true
   * sign.destroy();
   * ```
   */
  withKey(key: Bytes): VerifyingPreparedKey<K>;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const key = mac.generateKey();
   * const tag = mac(key, 'pay 10', 'base64url');
   * console.log(mac.verify(key, 'pay 10', tag, 'base64url')); // true
   * console.log(!mac.verify(key, 'pay 90', tag, 'base64url')); // true
   * ```
   */
  verify(key: Bytes, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const key = mac.generateKey();
   * const tag = mac(key, 'hello', 'hex');
   * console.log(await mac.verifyAsync(key, new Blob(['hello']), tag)); // true
   * ```
   */
  verifyAsync(key: Bytes, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/** A prepared key that can also verify tags. */
export interface VerifyingPreparedKey<K extends Kind = Kind> extends PreparedKey<K> {
  /** Returns a hasher, for a message that comes in pieces. */
  create(): VerifyingHasher;
  /**
   * Returns whether the tag is right. It compares in constant time, which `===` does not. A tag in
   * text is hex by default.
   */
  verify(message: Message, tag: Tag, encoding?: Encoding): boolean;
  /**
   * Verifies the tag of a file, a `Blob`, a stream or a long message. Resolves to `true`, or
   * rejects with a `VerificationError`: it never resolves to `false`.
   */
  verifyAsync(source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/** A universal hash modulo 2^130 − 5 or 2^127 − 1. It is not a MAC: keep its digests secret. */
export interface PrimeFieldHash extends Algorithm<'universal'> {
  /** Hashes the first `bitLength` bits of the message, taking the low bits of each byte first. */
  bits: BitDigests<[key: Bytes, message: Message, bitLength: number]>;
}

/** The options of `decbrwhash`. */
export interface DecimationOptions {
  /** The modulus: 1305 for 2^130 − 5, or 1271 for 2^127 − 1. */
  readonly prime: 1305 | 1271;
  /**
   * How many interleaved streams the blocks are split into, from 1 to 16. Each count gives
   * different digests, and multiples of 4 are the fastest.
   */
  readonly streams: number;
}

/** A universal hash of an array of parts. It is not a MAC: keep its digests secret. */
export type VectorHash = Algorithm<'universal', Parts, VectorHasher>;

/** SHA-256, SHA-384 or SHA-512. It takes no key, so it authenticates nothing. */
export interface UnkeyedHash extends VerifyingPreparedKey<'hash'> {
  /**
   * Returns a hasher, for a message that comes in pieces.
   *
   * @example
   * ```js
   * import { sha256 } from 'brwhash';
   *
   * const digest = sha256.create().update('hel').update('lo').digest('hex');
   * console.log(sha256.verify('hello', digest)); // true
   * ```
   */
  create(): SavingHasher;
  /**
   * Returns a hasher that continues from the state that `save()` returned. Throws a `RangeError` if
   * the state is damaged, truncated or from another algorithm.
   */
  resume(saved: Bytes): SavingHasher;
  /** Does nothing, because there is no key to wipe. */
  destroy(): void;
}
