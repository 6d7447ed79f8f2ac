// A task is one comparison outside the tables of one-shot calls: a batch, a hasher, a source of
// `async`, the command.
import { type Bytes, type Entry, OUR_VERSION, type Peer } from '../peer.js';
import { OURS } from '../results.js';
import { ownedName } from '../words.js';

export interface Task {
  /** Its first word names a group, so that `batch` picks every `batch-…`. */
  readonly name: string;
  /** In bytes, in ascending order. */
  readonly sizes: readonly number[];
  /** The least and the greatest size that the job can take. */
  readonly range?: readonly [number, number];
  readonly ours: Entry;
  /** The back end that our call runs on, if that is not the default. */
  readonly backend?: string;
  /**
   * Milliseconds that each side runs untimed at a size, if one turn is not enough to warm up. `turn`
   * is the milliseconds of a turn.
   */
  readonly warmUp?: (turn: number, isFirstSize: boolean) => number;
  readonly peers: readonly Peer[];
}

/** Much of a short call is JavaScript, which an engine optimises late. Bun takes the longest. */
export const warmUpCall = (turn: number, isFirstSize: boolean): number =>
  (isFirstSize ? 100 : 10) * turn;

/** Another way to do the same job with this package, used as a peer. */
export const ourOther = (entry: Entry): Peer => ({ library: OURS, version: OUR_VERSION, ...entry });

/** A library's one-shot call, from the list of its peers. */
export const peerIn = (peers: readonly Peer[], library: string, algorithm: string): Peer[] =>
  peers
    .filter((peer) => peer.library === library && peer.algorithm === algorithm)
    .map((peer) => ({ ...peer, call: ownedName(peer) }));

/** Creates a call's input once per message, during the untimed call that checks the result. */
export function oncePerMessage<T>(make: (message: Bytes) => T): (message: Bytes) => T {
  const made = new WeakMap<Bytes, T>();
  return (message) => made.get(message) ?? (made.set(message, make(message)).get(message) as T);
}

/** Encodes a count as bytes, so that it can be checked like a digest. */
export const asBytes = (count: number): Uint8Array => new Uint8Array(Float64Array.of(count).buffer);
