// What the suite knows of another library's function.
import type { Kind } from 'brwhash';
import manifest from '../../package.json' with { type: 'json' };
import type { Version } from './packages.js';

export type Bytes = Uint8Array<ArrayBuffer>;
export type Digest = Uint8Array | ArrayBuffer;
export type Call = (message: Bytes) => Digest | Promise<Digest>;
export type Reference = (key: Bytes, message: Bytes) => Uint8Array;

/** A call whose results were right, ready to be timed. */
export interface Trial {
  readonly call: (input: unknown) => unknown;
  /** The call takes these in turn. Their count is a power of two. */
  readonly inputs: readonly unknown[];
  readonly isAwaited: boolean;
  /** A rough time for one call, in milliseconds. */
  readonly first: number;
}

/** For a call that does more than turn bytes into a digest. It makes its inputs from the message. */
export interface Check {
  /** Resolves to `undefined` if a result is wrong. */
  readonly check: (message: Bytes) => Promise<Trial | undefined>;
}

export interface Peer {
  readonly library: string;
  readonly version: Version;
  /** A name in the registry, or in `FOREIGN`. */
  readonly algorithm: string;
  /** The call, for people to read. */
  readonly call: string;
  /** Loads the library and prepares the key. `output` has the digest's length. */
  readonly start: (key: Bytes, output: Bytes) => Call | Check | Promise<Call | Check>;
  /** `given` if it writes into `output`. */
  readonly output?: 'given';
  /** The expected result, if that is not the algorithm's digest of the message. */
  readonly reference?: Reference;
}

export type Entry = Omit<Peer, 'library' | 'version'>;

export const library = (name: string, version: Version, entries: readonly Entry[]): Peer[] =>
  entries.map((entry) => ({ library: name, version, ...entry }));

export const OUR_VERSION = manifest.version;

export interface AlgorithmInfo {
  readonly kind: Kind;
  readonly needsNonce?: true;
  readonly keyLength: number;
  readonly outputLength: number;
}

export const SHA2 = [256, 512] as const;
export const EVERY_SHA2 = [256, 384, 512] as const;
export const HIGHWAY = [64, 128, 256] as const;
