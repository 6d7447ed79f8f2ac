// What a back end is given, and what it must do. It takes no more than plain JavaScript could.
import type { BackendName, Encoding, Facts, Kind, Output } from '../types.js';

/** The two builds of a family's Wasm module: embedded as text or, in workerd, already compiled. */
export type Family = Readonly<Record<'simd128' | 'scalar', string | object>>;

/** All that is known of an algorithm. Its name is also the one that the library knows it by. */
export interface Declaration<K extends Kind = Kind> extends Facts<K> {
  readonly family: Family;
  readonly nonceLength?: number;
  /** A message is an array of parts. */
  readonly takesParts?: boolean;
  /** The library hashes several messages at once, so a batch is worth copying long ones for. */
  readonly batchesInLanes?: boolean;
  /** Checks a key, where that need not be `keyLength` bytes. */
  readonly readKey?: (key: unknown) => RawKey;
  /** Stands between the API and a back end's driver. */
  readonly adapt?: (driver: Driver, backend: Backend) => Driver;
}

/** Of at most `LONGEST_KEY` bytes. A string stands for its UTF-8. */
export type RawKey = Uint8Array | string;
export const LONGEST_KEY = 4096;

/**
 * A prepared key or a state: plain bytes that the garbage collector owns. Zeroing them destroys it.
 * A copy of a state's bytes is a clone, and a driver may move them, wiping the old place.
 */
export interface Secret {
  bytes: Uint8Array;
}

export type Key = RawKey | Secret;

export function isRaw(key: Key): key is RawKey {
  return typeof key === 'string' || ArrayBuffer.isView(key);
}

/** Undefined where the algorithm takes none. */
export type Nonce = Uint8Array | undefined;

/** A regular file, for threads that read it themselves. */
export interface OpenFile {
  readonly descriptor: number;
  readonly device: bigint;
  readonly inode: bigint;
  position: number;
}

/**
 * One algorithm on one back end. Each call moves its own bytes, of any size, and wipes its copies.
 *
 * Keys, nonces, outputs and encodings have been checked. Messages come as the caller gave them, since
 * telling their type is half the work of reading them; an array of parts is the package's own copy.
 * A call that refuses a message changes nothing. `hash` and `verify` then throw the error that
 * ../message.ts has for it, and the others any error. No call runs the caller's code.
 */
export interface Driver {
  hash(key: Key, nonce: Nonce, message: unknown, output: Output | undefined): Uint8Array | string;
  verify(key: Key, nonce: Nonce, message: unknown, tag: unknown, encoding: Encoding): boolean;
  /** Writes the digests end to end, from the byte `at` on. */
  batch(key: Key, messages: readonly unknown[], digests: Uint8Array, at: number): void;
  prepare(key: RawKey): Secret;

  start(key: Key, nonce: Nonce): Secret;
  update(state: Secret, data: unknown): void;
  /** Starts another part. */
  next(state: Secret): void;
  /**
   * Wipes the state, and lends out the digest until the next call. The borrower wipes it. The last
   * `spareBits` of the message are zeros that are no part of it.
   */
  finish(state: Secret, spareBits: number): Uint8Array;
  /**
   * Where there are threads: takes in as much of the data's start as they can in about this time, and
   * returns the count of bytes.
   */
  share?(state: Secret, data: Uint8Array | OpenFile, microseconds: number): number;
}

export interface Backend {
  readonly name: BackendName;
  load(declaration: Declaration): Driver;
}

/** The back ends of one type that can run here, best first. */
export interface Survey {
  readonly backends: readonly Backend[];
  /** What was found, as a clause that explains why no better one is listed. */
  readonly finding: string;
  /** The CPU features that they may use, where they can tell. */
  readonly features?: () => readonly string[];
}
