// The overloads of calls whose last argument chooses the form of the result. `Inputs` are the
// arguments before it.
//
// At a call, an editor shows the comment of the overload that was chosen, not that of the property.
// So every overload has a comment, and calls that need a different warning have their own interface.
// One generic signature with a conditional result would infer `cond ? 'hex' : undefined` wrongly.
import type { Encoding, Output } from './common.js';
import type { AsyncOptions } from './source.js';

/** The overloads of a hash or a MAC. */
export interface Digests<Inputs extends unknown[]> {
  /**
   * Hashes one message. A MAC's digest is its tag: check one with `verify`, not `===`. Returns
   * the digest as new bytes.
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /**
   * Hashes one message. A MAC's digest is its tag: check one with `verify`, not `===`. Returns
   * the digest as text in the given encoding.
   */
  (...args: [...Inputs, output: Encoding]): string;
  /**
   * Hashes one message. A MAC's digest is its tag: check one with `verify`, not `===`. Writes the
   * digest to `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /**
   * Hashes one message. A MAC's digest is its tag: check one with `verify`, not `===`. Returns
   * the digest in the form that `output` chooses.
   */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** The overloads of a one-time MAC. */
export interface OneTimeTags<Inputs extends unknown[]> {
  /**
   * Authenticates one message. **Never use a key for two messages**: that lets an attacker forge
   * tags. Returns the tag as new bytes.
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /**
   * Authenticates one message. **Never use a key for two messages**: that lets an attacker forge
   * tags. Returns the tag as text in the given encoding.
   */
  (...args: [...Inputs, output: Encoding]): string;
  /**
   * Authenticates one message. **Never use a key for two messages**: that lets an attacker forge
   * tags. Writes the tag to `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /**
   * Authenticates one message. **Never use a key for two messages**: that lets an attacker forge
   * tags. Returns the tag in the form that `output` chooses.
   */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** The overloads of a MAC that takes a nonce. */
export interface NonceTags<Inputs extends unknown[]> {
  /**
   * Authenticates one message. **Never use a nonce for two messages under the same key**: that lets
   * an attacker forge tags. Returns the tag as new bytes.
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /**
   * Authenticates one message. **Never use a nonce for two messages under the same key**: that lets
   * an attacker forge tags. Returns the tag as text in the given encoding.
   */
  (...args: [...Inputs, output: Encoding]): string;
  /**
   * Authenticates one message. **Never use a nonce for two messages under the same key**: that lets
   * an attacker forge tags. Writes the tag to `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /**
   * Authenticates one message. **Never use a nonce for two messages under the same key**: that lets
   * an attacker forge tags. Returns the tag in the form that `output` chooses.
   */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** The overloads of `bits`. */
export interface BitDigests<Inputs extends unknown[]> {
  /**
   * Hashes the first `bitLength` bits of the message, taking the low bits of each byte first.
   * Returns the digest as new bytes.
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /**
   * Hashes the first `bitLength` bits of the message, taking the low bits of each byte first.
   * Returns the digest as text in the given encoding.
   */
  (...args: [...Inputs, output: Encoding]): string;
  /**
   * Hashes the first `bitLength` bits of the message, taking the low bits of each byte first.
   * Writes the digest to `output` and returns that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /**
   * Hashes the first `bitLength` bits of the message, taking the low bits of each byte first.
   * Returns the digest in the form that `output` chooses.
   */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** The overloads of a hasher's `digest`. */
export interface FinalDigests {
  /** Finishes the hasher and wipes it. Returns the digest as new bytes. */
  (output?: undefined): Uint8Array<ArrayBuffer>;
  /** Finishes the hasher and wipes it. Returns the digest as text in the given encoding. */
  (output: Encoding): string;
  /** Finishes the hasher and wipes it. Writes the digest to `output` and returns that array. */
  <T extends Uint8Array>(output: T): T;
  /** Finishes the hasher and wipes it. Returns the digest in the form that `output` chooses. */
  (output?: Output | undefined): Uint8Array | string;
}

/** The overloads of `batch`. */
export interface BatchDigests<Inputs extends unknown[]> {
  /**
   * Hashes many messages in one call. Returns one new array, in which digest i starts at byte i ×
   * `outputLength`.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const key = mac.generateKey();
   * const tags = mac.batch(key, ['ash', 'birch']);
   * console.log(mac.verify(key, 'birch', tags.subarray(16, 32))); // true
   * ```
   */
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  /** Hashes many messages in one call. Returns one string for each, in the given encoding. */
  (...args: [...Inputs, output: Encoding]): string[];
  /**
   * Hashes many messages in one call. Fills and returns `output`, in which digest i starts at byte
   * i × `outputLength`.
   */
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  /** Hashes many messages in one call. Returns the digests in the form that `output` chooses. */
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string[];
}

/** The overloads of `async`. */
export interface AsyncDigests<Inputs extends unknown[]> {
  /**
   * Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. Resolves
   * to the digest as new bytes.
   *
   * @example
   * ```js
   * import { mac } from 'brwhash';
   *
   * const key = mac.generateKey();
   * const tag = await mac.async(key, new Blob(['hel', 'lo']));
   * console.log(mac.verify(key, 'hello', tag)); // true
   * ```
   */
  (...args: [...Inputs, options?: AsyncOptions<undefined>]): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. Resolves
   * to the digest as text in the given encoding.
   *
   * @example
   * ```js
   * import { sha256 } from 'brwhash';
   *
   * const digest = await sha256.async(new Blob(['hel', 'lo']).stream(), { output: 'hex' });
   * console.log(sha256.verify('hello', digest)); // true
   * ```
   */
  (...args: [...Inputs, options: AsyncOptions & { output: Encoding }]): Promise<string>;
  /**
   * Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. Writes the
   * digest to `output` and resolves to that array.
   */
  <T extends Uint8Array>(...args: [...Inputs, options: AsyncOptions & { output: T }]): Promise<T>;
  /**
   * Hashes a file, a `Blob`, a stream or a long message without blocking the event loop. Resolves
   * to the digest in the form that `output` chooses.
   */
  (...args: [...Inputs, options?: AsyncOptions | undefined]): Promise<Uint8Array | string>;
}
