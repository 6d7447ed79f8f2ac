// What a back end is told about an algorithm, and what it must do. Plain JavaScript can do all of it.

import type { Decoder } from '../decoder.js';
import type { WasmBuilds } from '../hosts/wasm.js';
import type { Reader } from '../sealer.js';
import type { AlgorithmInfo, BackendName, Encoding, Output } from '../types/index.js';

/** A hash or a MAC. `name` is that of its row in native/lib/table.h. Lengths are in bytes. */
export interface HashDeclaration extends AlgorithmInfo {
  /** Its family's module. The addon does not need it. */
  readonly wasm: WasmBuilds;
  readonly nonceLength?: number;
  /** Present if a message is an array of parts. */
  readonly parts?: PartsLimit;
  /** The library hashes several messages at once, so even long ones are worth copying for a batch. */
  readonly batchesInLanes?: boolean;
}

export interface PartsLimit {
  /** What errors call the parts, such as "fields". */
  readonly noun: string;
  readonly max: number;
}

/** A cipher. The name and the lengths, in bytes, are those of its row in native/lib/table.h. */
export interface CipherDeclaration {
  readonly name: string;
  readonly kind: 'aead';
  readonly keyLength: number;
  readonly nonceLength: number;
  readonly tagLength: number;
  readonly maxPlaintextLength: number;
  /** Its family's module. The addon does not need it. */
  readonly wasm: WasmBuilds;
}

/** At most `MAX_KEY_LENGTH` bytes. A string means its UTF-8. SHA-2's key is empty. */
export type RawKey = Uint8Array | string;
export const MAX_KEY_LENGTH = 4096;

/**
 * A prepared key or a hash's state: plain bytes that the garbage collector owns. Zeroing them destroys
 * it, and copying them clones it. A driver may move them to another array, and then wipes the old one.
 */
export interface Secret {
  /** Not a Buffer, whose `slice` makes no copy. */
  bytes: Uint8Array;
  /** Wipes whatever else it holds. A secret that has this is never cloned. */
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

/** Undefined if the algorithm takes none. */
export type Nonce = Uint8Array | undefined;

/** A regular file, for threads that read it themselves. */
export interface OpenFile {
  readonly descriptor: number;
  readonly device: bigint;
  readonly inode: bigint;
  /** The caller advances it by what `updateParallel` returns. */
  position: number;
}

/**
 * One hash on one back end. Each call takes data of any size, wipes the copies that it makes, and runs
 * none of the user's code. Only the calls that the algorithm's public members need are ever made.
 *
 * Keys, nonces, outputs and encodings have been checked. Messages and data have not, since finding
 * their type is half the work of reading them: a string must pass `checkText`, and anything else
 * `readBytes`, both of ../message.ts. A call throws what those would, but `batch` and `update` may throw
 * any error. A message in parts is an array of such values.
 */
export interface HashDriver {
  /** Returns the digest in the form that `output` asks for. */
  hash(key: Key, nonce: Nonce, message: unknown, output: Output | undefined): Uint8Array | string;
  /** Compares in constant time, and returns false for a malformed tag. */
  verify(key: Key, nonce: Nonce, message: unknown, tag: unknown, encoding: Encoding): boolean;
  /** Writes the digests end to end, from the byte `at` on. After an error the caller wipes them. */
  batch(key: Key, messages: readonly unknown[], digests: Uint8Array, at: number): void;
  prepare(key: RawKey): Secret;

  /** Returns a state that is in its first part. A call that throws leaves a state unchanged. */
  start(key: Key, nonce: Nonce): Secret;
  update(state: Secret, data: unknown): void;
  /** Starts another part. For vecHash2L, a 256th is a RangeError. */
  next(state: Secret): void;
  /**
   * Wipes the state. The digest is in the driver's own array, which the caller must wipe before the next
   * call. The top `spareBits` of the last byte, 0 to 7, are zeros that only pad the message.
   */
  finish(state: Secret, spareBits: number): Uint8Array;
  /** Hashes as much of the data as threads can in about this time. Returns the count of bytes. */
  updateParallel?(state: Secret, data: Uint8Array | OpenFile, microseconds: number): number;
  /** For `async`: hands a message to the platform if that is faster. The result is a new array. */
  offload?(key: Key, message: unknown): Promise<Uint8Array> | undefined;
  /** For `async`: a faster driver for streams and files, whose states are never cloned. */
  readonly forSources?: HashDriver | undefined;
}

/** A string is well-formed, and means its UTF-8. */
export type CipherData = Uint8Array | string;

/** An array to fill, which only an input of bytes may have. Without either, the result is a new array. */
export type CipherOutput = Uint8Array | Reader | undefined;

/**
 * All arguments have been checked. Without a nonce, the ciphertext carries one in front, which `encrypt`
 * draws at random.
 */
type CipherCall = (
  key: Uint8Array,
  nonce: Nonce,
  aad: CipherData,
  input: CipherData,
  output: CipherOutput,
) => Uint8Array | string | undefined;

/** One cipher on one back end. Each call wipes the copies that it makes. */
export interface CipherDriver {
  /** Returns the ciphertext, followed by the tag. */
  readonly encrypt: CipherCall;
  /**
   * Returns the plaintext, or undefined if the tag is wrong. `output` then holds no plaintext and, when
   * decrypting in place, is unchanged.
   */
  readonly decrypt: CipherCall;
}

export interface Backend {
  readonly name: BackendName;
  /** It was chosen because there is no addon, and not by name. The platform's SHA-2 may then be used. */
  readonly isFallback?: boolean;
  loadHash(declaration: HashDeclaration): HashDriver;
  loadCipher(declaration: CipherDeclaration): CipherDriver;
  /** Present if it beats the runtime's decoder. */
  readonly decodeUtf8?: Decoder;
  /** The addon's own functions for a hash. Only src/cli/hash-ahead.ts calls this. */
  bind?(name: string): object;
}

/** The back ends of one type, native or Wasm, that can run here. */
export interface Support {
  /** Best first. */
  readonly backends: readonly Backend[];
  /** A clause that explains why no better one is listed. */
  readonly reason: string;
  /** The CPU features that they may use, if they can tell. */
  readonly features?: () => readonly string[];
}

/** A build's back ends. `#backends` exports one of these as `selection`. */
export interface Selection {
  /** Throws if none can run. */
  chosen(): Backend;
  /** Why that one was chosen. */
  reason(): string;
  /** All that can run, best first. Empty if `chosen` throws. */
  available(): readonly Backend[];
  cpuFeatures(): readonly string[] | undefined;
}
