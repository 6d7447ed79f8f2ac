// Builds a task from an input, our way to do a job with it, and the peers' ways.
import { type Bytes, type Check, OUR_VERSION, type Peer, type Trial } from '../peer.js';
import { referenceOf } from '../references.js';
import { OURS } from '../results.js';
import { type Task, warmUpCall } from '../tasks/task.js';
import { flat, type Input, utf8Of } from './inputs.js';

export type Awaitable<T> = T | Promise<T>;
export type Data = string | Bytes;

/** One library's function for a job. Loading it prepares the key as far as the library can. */
export interface Offer<T> extends Pick<Peer, 'library' | 'version' | 'algorithm' | 'call'> {
  readonly load: (key: Bytes) => Awaitable<T>;
}

export interface Way<Value> {
  /** The call that is timed. */
  readonly run: (argument: never) => unknown;
  /** Makes the call's argument, such as a token to verify, if that is not the value itself. */
  readonly before?: (value: Value) => unknown;
  readonly isRight: (result: never, value: Value) => Awaitable<boolean>;
}

export const ourOffer = <T>(algorithm: string, call: string, load: Offer<T>['load']): Offer<T> => ({
  ...{ library: OURS, version: OUR_VERSION },
  ...{ algorithm, call, load },
});

/** The same offer, with its function put to another use. */
export const adapted = <T, U>(offer: Offer<T>, use: (loaded: T, key: Bytes) => U): Offer<U> => ({
  ...offer,
  load: async (key) => use(await offer.load(key), key),
});

/** Compares strings, bytes, and arrays of either. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof ArrayBuffer) return isSame(new Uint8Array(a), b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) {
    return a.length === b.length && a.every((byte, i) => byte === b[i]);
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((each, i) => isSame(each, b[i]));
}

export const giving = <Value>(
  run: (value: Value) => unknown,
  expected: (value: Value) => unknown,
): Way<Value> => ({ run, isRight: (result, value) => isSame(result, expected(value)) });

/** Such as signing and verifying. `back` returns the value that `forth` took. */
export interface Pair<Value, Packed = Value> {
  readonly forth: (value: Value) => Awaitable<Packed>;
  readonly back: (packed: Packed) => unknown;
}

/** Each library has its own format, so a result is right if the value survives both directions. */
export function oneOf<Value extends Data, Packed>(
  direction: keyof Pair<Value>,
  { forth, back }: Pair<Value, Packed>,
): Way<Value> {
  if (direction === 'forth') {
    return {
      run: forth,
      isRight: async (packed, value) => {
        const opened = await back(packed);
        return isSame(opened, typeof opened === 'string' ? value : utf8Of(value));
      },
    };
  }
  async function before(value: Value): Promise<unknown> {
    const packed = await forth(value);
    return typeof packed === 'string' ? flat(packed) : packed;
  }
  return { run: back, before, isRight: isSame };
}

/** A peer of the one-shot tables, given the bytes that `toBytes` makes of each value. */
export const overBytes = <Value>(
  peer: Peer,
  toBytes: (value: Value) => Bytes,
  expectedBytes: (value: Value) => Bytes,
): Offer<Way<Value>> => ({
  ...peer,
  async load(key) {
    const reference = referenceOf(peer.algorithm);
    const output = new Uint8Array(new ArrayBuffer(reference(key, key).length));
    const hash = (await peer.start(key, output)) as (message: Bytes) => unknown;
    return giving(
      (value) => hash(toBytes(value)),
      (value) => reference(key, expectedBytes(value)),
    );
  },
});

/**
 * Short inputs take turns, so that no engine reuses its last result, and the CPU cannot learn one
 * input's branches.
 */
function variantsOf(message: Bytes): Bytes[] {
  return Array.from({ length: message.length <= 4096 ? 8 : 1 }, (_, turn) => {
    const variant = new Uint8Array(new ArrayBuffer(message.length));
    variant.set(message.map((byte, i) => byte + turn * (2 * i + 1)));
    return variant;
  });
}

const checkOf = <Value>({ run, before, isRight }: Way<Value>, input: Input<Value>): Check => ({
  async check(message): Promise<Trial | undefined> {
    const call = run as Trial['call'];
    const inputs: unknown[] = [];
    let [isAwaited, first] = [false, 0];
    // Each line gets strings of its own, since a call may change how an engine stores one.
    for (const value of variantsOf(message).map(input.from)) {
      inputs.push(before ? await before(value) : value);
      const start = performance.now();
      const pending = call(inputs.at(-1));
      const result = await pending;
      [isAwaited, first] = [pending instanceof Promise, performance.now() - start];
      if (!(await isRight(result as never, value))) return undefined;
    }
    return { call, inputs, isAwaited, first };
  },
});

export interface Row<Value> extends Pick<Task, 'name' | 'sizes' | 'range'> {
  readonly input: Input<Value>;
  readonly ours: Offer<Way<Value>>;
  /** A `Peer` is given the message itself. */
  readonly peers: readonly (Offer<Way<Value>> | Peer)[];
}

export function taskOf<Value>({ name, input, ours, peers, ...sizes }: Row<Value>): Task {
  const peerOf = ({ library, version, algorithm, call, load }: Offer<Way<Value>>): Peer => ({
    ...{ library, version, algorithm, call },
    start: async (key) => checkOf(await load(key), input),
  });
  return {
    name: name + input.suffix,
    ...sizes,
    warmUp: warmUpCall,
    ours: peerOf({ ...ours, call: `${ours.call} of ${input.label}` }),
    peers: peers.map((peer) => ('load' in peer ? peerOf(peer) : peer)),
  };
}
