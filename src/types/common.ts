// Types that hashes, ciphers, tokens and signed streams share.

// Lets a project compile without the lib `esnext.disposable`. It merges with that lib's declaration,
// and with that of @types/node.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/**
 * An `ArrayBuffer`, a `SharedArrayBuffer`, or a view of one such as a `Uint8Array` or a `Buffer`.
 */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** Bytes, or a string, which is encoded as UTF-8. */
export type Message = Bytes | string;

/**
 * A message in parts: any number of fields for `macFields`, or 0 to 255 parts for vecHash2L. The
 * boundaries are hashed too, so `['ab', 'c']` and `['a', 'bc']` are different messages.
 */
export type Parts = readonly Message[];

/** A way to write bytes as text. `base64` has padding, and `base64url` has none. */
export type Encoding = 'hex' | 'base64' | 'base64url';

/**
 * The form of a result: a text encoding, or an array of exactly the result's length to fill and
 * return.
 */
export type Output = Encoding | Uint8Array;

/** A tag as it was received. A missing or malformed tag fails to verify, like a wrong one. */
export type Tag = Bytes | string | null | undefined;

/**
 * What an algorithm is safe for.
 * - `mac`: authenticates many messages under one key.
 * - `one-time-mac`: authenticates a single message under each key.
 * - `prf`: a keyed hash whose outputs look random.
 * - `hash`: takes no key, and authenticates nothing.
 * - `universal`: a building block. Keep its outputs secret, because a few of them reveal the key.
 */
export type Kind = 'mac' | 'one-time-mac' | 'prf' | 'hash' | 'universal';

/** The properties that describe a hash or a MAC. */
export interface AlgorithmInfo<K extends Kind = Kind> {
  /** The algorithm's name, such as `'hmacSha256'`. */
  readonly name: string;
  /** What the algorithm is safe for. Only `'mac'` and `'one-time-mac'` are MACs. */
  readonly kind: K;
  /** The length of a key in bytes, or 0 if the algorithm takes none. */
  readonly keyLength: number;
  /** The length of a digest or tag in bytes. */
  readonly outputLength: number;
}

/** Anything whose name can start an error message. */
export type Named = Pick<AlgorithmInfo, 'name'>;

/** The overloads of `generateKey`. */
export interface Keys {
  /** Returns a new random key as text, for storing. `fromHex` or `fromBase64` decodes it. */
  (encoding: Encoding): string;
  /** Returns a new random key: as text if there is an encoding, and otherwise as bytes. */
  (encoding: Encoding | undefined): Uint8Array<ArrayBuffer> | string;
  /** Returns a new random key of `keyLength` bytes, from the platform's secure generator. */
  (): Uint8Array<ArrayBuffer>;
}
