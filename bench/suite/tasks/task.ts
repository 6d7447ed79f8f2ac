// A task is one comparison outside the tables of one-shot calls: a batch, a hasher, a source of
// `async`, the command.
import { type Bytes, type Entry, OUR_VERSION, type Peer } from '../peer.js';
import { OURS } from '../results.js';
import { ownedName } from '../words.js';

export interface Task {
  /** Its first word names a group, so that `batch` picks every `batch-…`. */
  readonly name: string;
  /** In bytes, rising. */
  readonly sizes: readonly number[];
  readonly ours: Entry;
  /** What that runs on, if not on the back end that the package takes by default. */
  readonly backend?: string;
  /** Milliseconds for which each side runs untimed at each size, where one turn is too little. */
  readonly warmUp?: number;
  readonly peers: readonly Peer[];
}

/** Another way to the same end with this package, in the place of a peer. */
export const ourOther = (entry: Entry): Peer => ({ library: OURS, version: OUR_VERSION, ...entry });

/** A library's one-shot call, from the list of its peers. */
export const peerIn = (peers: readonly Peer[], library: string, algorithm: string): Peer[] =>
  peers
    .filter((peer) => peer.library === library && peer.algorithm === algorithm)
    .map((peer) => ({ ...peer, call: ownedName(peer) }));

/** Makes a call's input once for each message. That is in the call that is checked, and not timed. */
export function oncePerMessage<T>(make: (message: Bytes) => T): (message: Bytes) => T {
  const made = new WeakMap<Bytes, T>();
  return (message) => made.get(message) ?? (made.set(message, make(message)).get(message) as T);
}

/** A count as a call's result. */
export const asBytes = (count: number): Uint8Array => new Uint8Array(Float64Array.of(count).buffer);
