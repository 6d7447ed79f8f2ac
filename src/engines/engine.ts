// What the API needs from a back end. Arguments have been checked, unless a member says otherwise.
import type { BackendName } from '../types.js';
import type { Region } from './region.js';

/** The two builds of a family's Wasm module: embedded as text or, in workerd, already compiled. */
export type Family = Readonly<Record<'simd128' | 'scalar', string | object>>;

/** What an engine needs to find an algorithm in the core's table. */
export interface Listing {
  readonly name: string;
  readonly outputLength: number;
  readonly family: Family;
  /** The name of a second algorithm, for a core that has `pad`. */
  readonly pad?: string;
  /** Set where a message is an array of parts, which an engine takes only in frames. */
  readonly vectors?: object | undefined;
}

/** Where the messages of a batch are laid out for one call. Whoever fills it wipes it. */
export interface Tray {
  /** The messages, end to end. */
  readonly messages: Region;
  readonly lengths: Uint32Array;
  /** Their results, end to end. It may begin with the core's `digest`. */
  readonly digests: Uint8Array;
}

/** The ways into an algorithm from one form of key. */
export interface Entry {
  /** Leaves the result in the core's `digest`. */
  hash(key: Uint8Array, message: Uint8Array): void;
  /** The same for the first `length` bytes of the core's `window`, which it wipes. */
  hashPlaced(key: Uint8Array, length: number): void;
  /**
   * A short cut for an unchecked message. It fills and returns an array, returns hex, or for null
   * returns that and leaves the result in `digest`. It never throws, and may turn down any call by
   * returning undefined with nothing done. It must turn down a string with a lone surrogate.
   */
  readonly hashInto: (
    key: Uint8Array,
    message: unknown,
    output: Uint8Array | 'hex' | null,
  ) => Uint8Array | string | null | undefined;
  /** The same where it pays for a new array too, which it makes if none is given. */
  hashToBytes?(key: Uint8Array, message: unknown, output?: Uint8Array): Uint8Array | undefined;
  /** Hashes the first `count` messages in the core's tray. */
  batch(key: Uint8Array, count: number): void;
  /** A new state. */
  start(key: Uint8Array): Uint8Array;
}

/**
 * One algorithm on one back end. Prepared keys and states are plain bytes that the garbage
 * collector owns: a copy is a clone, and zeroing one destroys it. Only the members that
 * the algorithm has in the core's table may be called.
 */
export interface Core {
  /** The latest result. Whoever reads it wipes it. */
  readonly digest: Uint8Array;
  /** Where a short message is put for `hashPlaced`. */
  readonly window: Region;
  /**
   * 64 bytes, where the engine can run the listing's `pad` in the same call. An entry's three ways to
   * hash a message then replace that algorithm's key here with its result, and zeros after it.
   */
  readonly pad?: Region;
  readonly rawKey: Entry;
  readonly preparedKey: Entry;
  /** Any other call may overwrite what the tray holds. */
  tray(): Tray;
  prepare(key: Uint8Array): Uint8Array;
  /** Returns the state to go on with. If that is a new array, the old one has been wiped. */
  update(state: Uint8Array, data: Uint8Array): Uint8Array;
  /**
   * The same for text, in an engine that can read strings. It turns down a long string, or one
   * with a lone surrogate, by returning undefined with nothing done.
   */
  readonly updateText?: (state: Uint8Array, text: string) => Uint8Array | undefined;
  /**
   * Takes in the start of the data on several threads, for about `microseconds`, and returns the
   * count of bytes. Otherwise nothing is done, and the result is 0 where threads would not help, or
   * minus the size that the state must first grow to. The data is a Uint8Array or an OpenFile.
   */
  readonly share?: (state: Uint8Array, data: ArrayBufferView, microseconds: number) => number;
  /** Starts another part of a vector. False, with nothing done, if it can hold no more. */
  readonly next: (state: Uint8Array) => boolean;
  /** Leaves the result in `digest` and wipes the state. */
  finish(state: Uint8Array): void;
  /** The same, where the message's last 0 to 7 bits are zeros that are no part of it. */
  finishBits(state: Uint8Array, spareBits: number): void;
}

export interface Engine {
  readonly name: BackendName;
  load(listing: Listing): Core;
}

/** The engines of one type that can run here, best first. */
export interface Survey {
  readonly engines: readonly Engine[];
  /** What was found, as a clause that explains why no better engine is listed. */
  readonly finding: string;
  /** The CPU features that the engines may use, where they can tell. */
  readonly features?: () => readonly string[];
}

export function tooLong(name: string): RangeError {
  return new RangeError(`${name}: data would take the message past 2^53 - 1 bytes`);
}
