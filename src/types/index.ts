/** An `ArrayBuffer`, a `SharedArrayBuffer`, or the bytes that a view of one covers. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** Bytes, or a string, which stands for its UTF-8. */
export type Message = Bytes | string;

/** The fields of `macFields`, or 0 to 255 parts for vecHash2L. Their boundaries are hashed with their bytes. */
export type Parts = readonly Message[];

/** The parts of `Blob`, `ReadableStream`, `URL` and `AbortSignal` that tell them apart. */
export interface BlobLike {
  readonly size: number;
  slice(start?: number, end?: number): unknown;
  arrayBuffer(): Promise<ArrayBuffer>;
}
interface WebStreamLike {
  readonly locked: boolean;
  getReader(): unknown;
}
export interface UrlLike {
  readonly href: string;
  readonly protocol: string;
}
interface SignalLike {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

/**
 * What `async` reads: a message, a `Blob` or `File`, a web or Node stream, an iterable of chunks or,
 * in Node, a `file:` URL. A string is a message, and never a path.
 */
export type Source =
  Message | BlobLike | WebStreamLike | Iterable<Message> | AsyncIterable<Message> | UrlLike;

/** For a message in parts, an array holds a source for each part. Any other source is a single part. */
type SourceOf<M> = [M] extends [Parts]
  ? readonly Source[] | (Exclude<Source, Message> & object)
  : Source;

interface SourceOptions {
  /** Aborting it rejects the promise with its reason. */
  readonly signal?: SignalLike | undefined;
  /** The total is known for bytes, a `Blob` and a regular file. */
  readonly onProgress?: ((doneBytes: number, totalBytes: number | undefined) => void) | undefined;
}

export interface AsyncOptions<O extends Output | undefined = Output | undefined>
  extends SourceOptions {
  readonly output?: O;
}

export interface VerifyAsyncOptions extends SourceOptions {
  /** That of a tag in text. It is hex by default. */
  readonly encoding?: Encoding | undefined;
}

export type Encoding = 'hex' | 'base64' | 'base64url';

/** A text encoding, or an array of exactly `outputLength` bytes to fill and return. */
export type Output = Encoding | Uint8Array;

/** A tag as it was received. One that is missing or malformed fails to verify. */
export type Tag = Bytes | string | null | undefined;

/**
 * What an algorithm is safe for.
 * - `mac`: authenticates many messages under one key.
 * - `one-time-mac`: authenticates a single message under each key.
 * - `prf`: a keyed hash whose outputs look random.
 * - `hash`: takes no key, and authenticates nothing.
 * - `universal`: a building block. Its output must stay secret, for a few outputs reveal the key.
 */
export type Kind = 'mac' | 'one-time-mac' | 'prf' | 'hash' | 'universal';

/** Whatever gives its name to an error. */
export type Named = Pick<AlgorithmInfo, 'name'>;

export interface AlgorithmInfo<K extends Kind = Kind> {
  readonly name: string;
  readonly kind: K;
  /** In bytes. */
  readonly keyLength: number;
  /** In bytes. */
  readonly outputLength: number;
}

/** A function whose last argument chooses the form of the digest. */
export interface Digests<Inputs extends unknown[]> {
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  (...args: [...Inputs, output: Encoding]): string;
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string;
}

/** The same for many messages. In an array of bytes, digest i starts at i × `outputLength`. */
interface ManyDigests<Inputs extends unknown[]> {
  (...args: [...Inputs, output?: undefined]): Uint8Array<ArrayBuffer>;
  (...args: [...Inputs, output: Encoding]): string[];
  <T extends Uint8Array>(...args: [...Inputs, output: T]): T;
  (...args: [...Inputs, output?: Output | undefined]): Uint8Array | string[];
}

/** The same for a promise. */
interface LaterDigests<Inputs extends unknown[]> {
  (...args: [...Inputs, options?: AsyncOptions<undefined>]): Promise<Uint8Array<ArrayBuffer>>;
  (...args: [...Inputs, options: AsyncOptions & { output: Encoding }]): Promise<string>;
  <T extends Uint8Array>(...args: [...Inputs, options: AsyncOptions & { output: T }]): Promise<T>;
  (...args: [...Inputs, options?: AsyncOptions | undefined]): Promise<Uint8Array | string>;
}

/** A function that gives a key as bytes or, with an encoding, as text. */
export interface Keys {
  (encoding: Encoding): string;
  (encoding: Encoding | undefined): Uint8Array<ArrayBuffer> | string;
  (): Uint8Array<ArrayBuffer>;
}

interface BasicHasher {
  /** A string stands for its UTF-8, so any other `encoding` is refused. */
  update(data: Message, encoding?: 'utf8' | 'utf-8'): this;
  /** Finishes the hasher and wipes it. */
  digest: Digests<[]>;
  /** Finishes the hasher and wipes it, without a result. Does nothing to a finished one. */
  destroy(): void;
}

/** Hashes a message that comes in pieces. It needs no freeing. */
export interface Hasher extends BasicHasher {
  /** An independent copy. */
  clone(): this;
}

/** Its key or nonce serves a single message, so there is no `clone`. */
export interface OneTimeHasher extends BasicHasher {
  /** Finishes the hasher, wipes it, and compares in constant time. Text is hex by default. */
  verify(tag: Tag, encoding?: Encoding): boolean;
}

export interface VerifyingHasher extends Hasher, OneTimeHasher {}

/** Starts inside the first part of its message. */
export interface VectorHasher extends Hasher {
  /** Ends the current part and starts another. A 256th part is a `RangeError`. */
  next(): this;
}

/** That of `wegmanCarter` over an array of parts. */
export interface VerifyingVectorHasher extends OneTimeHasher {
  /** Ends the current part and starts another. A 256th part is a `RangeError`. */
  next(): this;
}

/** A key whose powers are already computed, for many messages. */
export interface PreparedKey<K extends Kind = Kind, M = Message, H = Hasher>
  extends AlgorithmInfo<K>,
    Digests<[message: M]> {
  /** Hashes many messages in one call. */
  batch: ManyDigests<[messages: readonly M[]]>;
  /** Hashes a stream, a file or a long message, and lets other work run meanwhile. */
  async: LaterDigests<[source: SourceOf<M>]>;
  create(): H;
  /** Wipes the key. Hashers that it has created go on working. */
  destroy(): void;
}

export interface VerifyingPreparedKey<K extends Kind = Kind> extends PreparedKey<K> {
  create(): VerifyingHasher;
  /** Compares in constant time. Text is hex by default. */
  verify(message: Message, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/** `M` is the type of its messages, and `H` that of its hashers. */
export interface Algorithm<K extends Kind = Kind, M = Message, H = Hasher>
  extends AlgorithmInfo<K>,
    Digests<[key: Bytes, message: M]> {
  /** Hashes many messages under one key, in one call. */
  batch: ManyDigests<[key: Bytes, messages: readonly M[]]>;
  /** Hashes a stream, a file or a long message, and lets other work run meanwhile. */
  async: LaterDigests<[key: Bytes, source: SourceOf<M>]>;
  create(key: Bytes): H;
  withKey(key: Bytes): PreparedKey<K, M, H>;
  /** A random key from the platform's secure generator. */
  generateKey: Keys;
}

export interface VerifyingAlgorithm<K extends Kind = Kind> extends Algorithm<K> {
  create(key: Bytes): VerifyingHasher;
  withKey(key: Bytes): VerifyingPreparedKey<K>;
  /** Compares in constant time. Text is hex by default. */
  verify(key: Bytes, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(key: Bytes, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/** Starts inside the first field. */
export interface FieldsHasher extends VerifyingHasher {
  /** Ends the current field and starts another. */
  next(): this;
}

export interface PreparedFieldsMac extends PreparedKey<'mac', Parts, FieldsHasher> {
  /** Compares in constant time. Text is hex by default. */
  verify(fields: Parts, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(source: SourceOf<Parts>, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
}

/** A MAC of an array of fields. */
export interface FieldsMac extends Algorithm<'mac', Parts, FieldsHasher> {
  withKey(key: Bytes): PreparedFieldsMac;
  /** Compares in constant time. Text is hex by default. */
  verify(key: Bytes, fields: Parts, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(
    key: Bytes,
    source: SourceOf<Parts>,
    tag: Tag,
    options?: VerifyAsyncOptions,
  ): Promise<true>;
}

/** A universal hash modulo 2^130 − 5 or 2^127 − 1. */
export interface PrimeFieldHash extends Algorithm<'universal'> {
  /** Hashes the first `bitLength` bits of the message. A byte gives its low bits first. */
  bits: Digests<[key: Bytes, message: Message, bitLength: number]>;
}

/** A universal hash of an array of parts. */
export type VectorHash = Algorithm<'universal', Parts, VectorHasher>;

/** A key must authenticate a single message, so there is no `withKey` and no `batch`. */
export interface OneTimeMac
  extends AlgorithmInfo<'one-time-mac'>,
    Digests<[key: Bytes, message: Message]> {
  /** Hashes a stream, a file or a long message, and lets other work run meanwhile. */
  async: LaterDigests<[key: Bytes, source: Source]>;
  create(key: Bytes): OneTimeHasher;
  /** Compares in constant time. Text is hex by default. */
  verify(key: Bytes, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(key: Bytes, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
  /** A random key from the platform's secure generator. */
  generateKey: Keys;
}

export interface SavingHasher extends VerifyingHasher {
  /** Its progress, for `resume`. That holds the message's last partial block. The hasher goes on. */
  save(): Uint8Array<ArrayBuffer>;
}

/** SHA-256, SHA-384 or SHA-512. It takes no key, so it authenticates nothing. */
export interface UnkeyedHash extends VerifyingPreparedKey<'hash'> {
  create(): SavingHasher;
  /** A hasher that goes on from a saved one. A damaged, cut or foreign state is a `RangeError`. */
  resume(saved: Bytes): SavingHasher;
  /** Does nothing: there is no key to wipe. */
  destroy(): void;
}

/** A key is bytes or a string, of any length but 0. `keyLength` is what `generateKey` gives. */
export interface TruncatedHmac
  extends AlgorithmInfo<'mac'>,
    Digests<[key: Message, message: Message]> {
  /** Authenticates many messages under one key, in one call. */
  batch: ManyDigests<[key: Message, messages: readonly Message[]]>;
  /** Hashes a stream, a file or a long message, and lets other work run meanwhile. */
  async: LaterDigests<[key: Message, source: Source]>;
  create(key: Message): VerifyingHasher;
  withKey(key: Message): VerifyingPreparedKey<'mac'>;
  /** Compares in constant time. Text is hex by default. */
  verify(key: Message, message: Message, tag: Tag, encoding?: Encoding): boolean;
  /** Resolves to `true`, or rejects with a `VerificationError`. */
  verifyAsync(key: Message, source: Source, tag: Tag, options?: VerifyAsyncOptions): Promise<true>;
  /** A random key from the platform's secure generator. */
  generateKey: Keys;
}

/** An HMAC with its whole tag. */
export interface Hmac extends TruncatedHmac {
  /** The same MAC with a tag of the first `length` bytes, 16 or more. */
  truncated(length: number): TruncatedHmac;
}

export interface HkdfOptions {
  /** Need not be secret. None by default. */
  readonly salt?: Message | undefined;
  /** Says what the key is for. Each gives an unrelated key. */
  readonly info?: Message | undefined;
  /** In bytes: 32 by default, and at most 255 times the hash's output. */
  readonly length?: number | undefined;
}

/** The secret must not be empty. */
export type Hkdf = (secret: Message, options?: HkdfOptions) => Uint8Array<ArrayBuffer>;

export interface DecimationOptions {
  /** 1305 for 2^130 − 5, or 1271 for 2^127 − 1. */
  readonly prime: 1305 | 1271;
  /** 1 to 16. */
  readonly streams: number;
}

interface NonceMacInfo extends AlgorithmInfo<'mac'> {
  /** In bytes. */
  readonly nonceLength: number;
  /** A random nonce from the platform's secure generator. */
  generateNonce(): Uint8Array<ArrayBuffer>;
}

/** A MAC that takes a nonce. No nonce may serve two messages under one key. */
export interface NonceMac<M = Message, H = OneTimeHasher>
  extends NonceMacInfo,
    Digests<[key: Bytes, nonce: Bytes, message: M]> {
  create(key: Bytes, nonce: Bytes): H;
  withKey(key: Bytes): PreparedNonceMac<M, H>;
  /** Compares in constant time. Text is hex by default. */
  verify(key: Bytes, nonce: Bytes, message: M, tag: Tag, encoding?: Encoding): boolean;
  /** A random key from the platform's secure generator. */
  generateKey: Keys;
}

export interface PreparedNonceMac<M = Message, H = OneTimeHasher>
  extends NonceMacInfo,
    Digests<[nonce: Bytes, message: M]> {
  create(nonce: Bytes): H;
  /** Compares in constant time. Text is hex by default. */
  verify(nonce: Bytes, message: M, tag: Tag, encoding?: Encoding): boolean;
  /** Wipes the key. Hashers that it has created go on working. */
  destroy(): void;
}

/** A MAC of an array of parts that takes a nonce. */
export type VectorNonceMac = NonceMac<Parts, VerifyingVectorHasher>;

export type BackendName =
  | 'native-avx512ifma'
  | 'native-avx512'
  | 'native-avx2'
  | 'native-neon'
  | 'native-portable'
  | 'wasm-simd128'
  | 'wasm-scalar'
  | 'js';

export interface BackendChoice {
  readonly name: BackendName;
  /** Why this one, for people to read. */
  readonly reason: string;
}
