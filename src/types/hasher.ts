// Hashers, which take a message in pieces.
import type { Encoding, Message, Tag } from './common.js';
import type { FinalDigests } from './overloads.js';

/** The members of every hasher. */
interface BasicHasher {
  /**
   * Adds a piece of the message and returns the hasher. A string is encoded as UTF-8, and any other
   * `encoding` is refused.
   */
  update(data: Message, encoding?: 'utf8' | 'utf-8'): this;
  /** Finishes the hasher, wipes it, and returns the digest. */
  digest: FinalDigests;
  /** Finishes the hasher and wipes it, without a result. Does nothing if it is already finished. */
  destroy(): void;
  /** The same as `destroy()`, for `using`. */
  [Symbol.dispose](): void;
}

/**
 * Hashes a message that comes in pieces. An unfinished hasher is garbage collected, but not wiped.
 */
export interface Hasher extends BasicHasher {
  /** Returns an independent copy of the hasher. */
  clone(): this;
}

/** A hasher whose key or nonce is for a single message. For that reason it has no `clone`. */
export interface OneTimeHasher extends BasicHasher {
  /**
   * Finishes the hasher, wipes it, and returns whether the tag is right. It compares in constant
   * time. A tag in text is hex by default.
   */
  verify(tag: Tag, encoding?: Encoding): boolean;
}

/** A hasher that has both `clone` and `verify`. */
export interface VerifyingHasher extends Hasher, OneTimeHasher {}

/** A hasher for a message in parts. It starts inside the first part. */
export interface VectorHasher extends Hasher {
  /**
   * Ends the current part, starts another, and returns the hasher. Starting a 256th part throws a
   * `RangeError`.
   */
  next(): this;
}

/** The hasher of `wegmanCarter` for a message in parts. It starts inside the first part. */
export interface VerifyingVectorHasher extends OneTimeHasher {
  /**
   * Ends the current part, starts another, and returns the hasher. Starting a 256th part throws a
   * `RangeError`.
   */
  next(): this;
}

/** The hasher of `macFields`. It starts inside the first field. */
export interface FieldsHasher extends VerifyingHasher {
  /** Ends the current field, starts another, and returns the hasher. */
  next(): this;
}

/** A SHA-2 hasher, whose state can be saved. */
export interface SavingHasher extends VerifyingHasher {
  /**
   * Returns the hasher's state, for `resume`, and leaves the hasher usable. The state contains the
   * message's last partial block, so protect it as you would the message.
   */
  save(): Uint8Array<ArrayBuffer>;
}
