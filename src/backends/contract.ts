// What a back end is given, and what it must do. Plain JavaScript can do all of it.
import type { AlgorithmInfo, BackendName, Encoding, Kind, Output } from '../types/index.js';
import type { CipherBinding } from './addon.js';
import type { Slot } from './slot.js';
import type { CommonExports } from './wasm.js';

/** The two builds of a family's Wasm module, as text. Builds with ../stand-ins/ have another form. */
export type WasmBuilds = Readonly<Record<'simd128' | 'scalar', string>>;

/** What a back end knows of an algorithm. docs/algorithms.md defines each by this name, as does the C API. */
export interface Declaration<K extends Kind = Kind> extends AlgorithmInfo<K> {
  /** Not for the addon. */
  readonly wasm: WasmBuilds;
  readonly nonceLength?: number;
  /** Present where a message is an array of parts. It comes from ./frames.ts. */
  readonly frames?: Framing;
  /** The library hashes several messages at once, so a batch is worth copying long ones for. */
  readonly batchesInLanes?: boolean;
}

/** As `sizeOf` and `putMessage` of ./slot.ts. */
export interface Framing {
  sizeOf(declaration: Declaration, message: unknown): number;
  put(declaration: Declaration, slot: Slot, message: unknown, start: number): number;
}

/** Of at most `MAX_KEY_LENGTH` bytes. A string stands for its UTF-8. SHA-2's is empty. */
export type RawKey = Uint8Array | string;
export const MAX_KEY_LENGTH = 4096;

/**
 * A prepared key or a state: plain bytes that the garbage collector owns. Zeroing them destroys it.
 * A copy of a state's bytes is a clone, and a driver may move them, wiping the old place.
 */
export interface Secret {
  /** Not a Buffer, whose `slice` makes no copy. */
  bytes: Uint8Array;
  /** Wipes what it holds beside them. A secret that has this is never cloned. */
  release?(): void;
}

export function destroy(secret: Secret): void {
  secret.bytes.fill(0);
  secret.release?.();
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
  /** The caller moves it past what `share` has taken. */
  position: number;
}

/**
 * One algorithm on one back end. Each call moves its own bytes, of any size, wipes its copies, and
 * runs none of the caller's code. It is asked only for what the algorithm's public form has.
 *
 * Keys, nonces, outputs and encodings have been checked. Messages and data come as the caller gave
 * them, since telling their type is half the work of reading them: a string must pass `checkText`,
 * and anything else `readBytes`, both of ../message.ts. A call throws what those would, though for
 * `batch` and `update` any error will do. A message in parts is an array of such values.
 */
export interface Driver {
  /** Gives what `outputDigest` of ../encoding/digest.ts would. */
  hash(key: Key, nonce: Nonce, message: unknown, output: Output | undefined): Uint8Array | string;
  /** Compares as `matches` does there: in constant time, and with false for a malformed tag. */
  verify(key: Key, nonce: Nonce, message: unknown, tag: unknown, encoding: Encoding): boolean;
  /** Writes the digests end to end, from the byte `at` on. After an error the caller wipes them. */
  batch(key: Key, messages: readonly unknown[], digests: Uint8Array, at: number): void;
  prepare(key: RawKey): Secret;

  /** A new state stands inside its first part. A call that throws leaves a state as it was. */
  start(key: Key, nonce: Nonce): Secret;
  update(state: Secret, data: unknown): void;
  /** Starts another part. For vecHash2L, a 256th is a RangeError. */
  next(state: Secret): void;
  /**
   * Wipes the state, and lends out the digest until the next call. The borrower wipes it. The top
   * `spareBits` of the last byte, 0 to 7, are zeros that are no part of the message.
   */
  finish(state: Secret, spareBits: number): Uint8Array;
  /**
   * Where there are threads: takes in as much of the data's start as they can in about this time, and
   * returns the count of bytes.
   */
  updateParallel?(state: Secret, data: Uint8Array | OpenFile, microseconds: number): number;
  /** Where the platform is faster: it takes over some messages of `async`, and gives a new array. */
  offload?(key: Key, message: unknown): Promise<Uint8Array> | undefined;
  /** The same: the driver for the other sources of `async`, whose states are never cloned. */
  readonly forSources?: Driver | undefined;
}

/** What a back end knows of a cipher. It brings its own drivers, which other bundles so do without. */
export interface CipherDeclaration {
  readonly name: string;
  readonly nonceLength: number;
  readonly wasm: WasmBuilds;
  readonly drivers: {
    native(name: string, binding: CipherBinding, memory: ArrayBuffer): CipherDriver;
    wasm(name: string, exports: CommonExports): CipherDriver;
  };
}

/**
 * Encrypts or decrypts checked arguments into `size` bytes, which are new unless there is an `output`.
 * It gives undefined for a ciphertext that is not authentic. Then `output` holds no plaintext, and one
 * that starts where the input does is as it was.
 */
export type CipherDriver = (
  decrypts: boolean,
  key: Uint8Array,
  nonce: Uint8Array,
  aad: Uint8Array,
  input: Uint8Array,
  size: number,
  output: Uint8Array | undefined,
) => Uint8Array | undefined;

export interface Backend {
  readonly name: BackendName;
  /** It was taken for want of an addon, and not asked for by name. So the platform may stand in. */
  readonly isFallback?: boolean;
  load(declaration: Declaration): Driver;
  loadCipher(declaration: CipherDeclaration): CipherDriver;
}

/** The back ends of one type that can run here, best first. */
export interface Survey {
  readonly backends: readonly Backend[];
  /** What was found, as a clause that explains why no better one is listed. */
  readonly finding: string;
  /** The CPU features that they may use, where they can tell. */
  readonly features?: () => readonly string[];
}
