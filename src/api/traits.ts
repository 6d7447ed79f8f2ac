// What sets one algorithm's API apart from another's. The code for a trait comes with the
// declarations that have it, so a bundle without them leaves it out.
import type { Core, Entry } from '../engines/engine.js';
import type { Region } from '../engines/region.js';
import type { Facts, Kind } from '../types.js';

export type Call = (...args: unknown[]) => unknown;

/** The package's own copy of an array of parts. `argument` names that array in errors. */
export interface Vector {
  readonly argument: string;
  readonly parts: unknown[];
}

/** The handling of messages that are arrays of parts. */
export interface Vectors {
  /** Reading an array can run a getter or a proxy, so this must come before any other check. */
  capture(facts: Facts, message: unknown, argument: string): Vector;
  /** The same function, with its argument at `messageAt` captured first. */
  capturing(facts: Facts, call: Call, messageAt: number): Call;
  /** Checks the parts, and returns a size that their frames cannot exceed. */
  measure(facts: Facts, vector: Vector): number;
  /** Lays measured parts out as the core reads them. Returns the count of bytes. */
  frame(facts: Facts, region: Region, at: number, vector: Vector): number;
  /** Leaves the result in the core's `digest`. */
  hash(facts: Facts, core: Core, entry: Entry, key: Uint8Array, vector: Vector): void;
  /** Starts another part in a hasher's state. */
  next(facts: Facts, core: Core, state: Uint8Array): void;
}

export interface Traits<K extends Kind = Kind> extends Facts<K> {
  /** The core hashes several messages at once, so a batch copies long ones too. */
  readonly batchesInLanes?: boolean;
  /** For a universal hash: adds a pad to a digest, in the group that its bound is proved for. */
  readonly addPad?: (digest: Uint8Array, pad: Uint8Array) => void;
  /** For a universal hash that ignores some of its key: the bits of the last byte that count. */
  readonly lastKeyBits?: number;
  readonly vectors?: Vectors | undefined;
}
