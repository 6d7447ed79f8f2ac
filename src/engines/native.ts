// The back ends in the Node addon.
import { writeAscii } from '../ascii.js';
import type { BackendName } from '../types.js';
import { isAttached, isUint8Array, lengthOf, spanOf } from '../views.js';
import { openAddon, ownDirectory } from './addon-file.js';
import {
  type Core,
  type Engine,
  type Entry,
  type Listing,
  type Survey,
  type Tray,
  tooLong,
} from './engine.js';
import { Region } from './region.js';
import { givesKnownAnswer, TESTED } from './self-test.js';

/** Equals kAbiVersion in native/addon/addon.cc. */
const ABI_VERSION = 8;

/** Spare bytes in a state, so that it seldom has to move to a larger array. */
const HEADROOM = 512;

/**
 * A new array of up to 64 bytes lives on the JavaScript heap, and moving it out for native code costs
 * more than hashing it. So raw keys, new results and messages up to this size go through a slot: by
 * then the copy is too small a part of the call to make a step in its time. A caller who gives an
 * array for the result is taken to keep its arrays, which then move only once.
 */
const COPIED = 256;

/** Up to this many characters, a loop in JavaScript is faster than the addon's reading of a string. */
const SHORT_TEXT = 8;

/** The layout of a slot, as in native/addon/slot.h. */
const KEY_AT = 64;
const PAD_AT = 192;
const WINDOW_AT = 256;
const WINDOW_SIZE = 65536;
const SLOT_SIZE = 3 * WINDOW_SIZE + 384;

/** Equal kBatchCount and kBatchSize in native/lib/abi.h. */
const BATCH_COUNT = 1024;
const BATCH_SIZE = 64 * 1024;

/** `lengths` holds 32-bit numbers. */
type Batch = (
  key: Uint8Array,
  messages: Uint8Array,
  lengths: Uint8Array,
  count: number,
  digests: Uint8Array,
) => void;

type Target = Parameters<Entry['hashInto']>[2];
type Result = ReturnType<Entry['hashInto']>;

/** The addon finds a buffer in half the time of an array, and `buffer` is a slow getter. */
type Prepared = Uint8Array & { readonly memory: ArrayBuffer };

/** See native/addon/one_shot.h. */
type OneShot = (
  key: Uint8Array | ArrayBuffer,
  slot: ArrayBuffer,
  message: unknown,
  output: Target,
  extent: number,
  buffer: ArrayBufferLike | undefined,
) => Result;

/** The functions that exist for each form of key. */
interface Ways {
  readonly hash: OneShot;
  readonly hex: OneShot;
  readonly into: OneShot;
  readonly batch: Batch;
  readonly start: (state: Uint8Array, key: Uint8Array) => void;
}

type PreparedWays = { readonly [Name in keyof Ways as `${Name}Prepared`]: Ways[Name] };

interface Binding extends Ways, PreparedWays {
  readonly keyLength: number;
  readonly preparedSize: number;
  readonly minStateSize: number;
  prepare(prepared: Uint8Array, key: Uint8Array): void;
  /** See native/addon/addon.cc. */
  update(
    state: Uint8Array,
    data: Uint8Array | string,
    slot: ArrayBuffer,
  ): Uint8Array | number | undefined;
  readonly share: NonNullable<Core['share']>;
  readonly next: Core['next'];
  finish(state: Uint8Array, digest: Uint8Array): void;
  finishBits(state: Uint8Array, spareBits: number, digest: Uint8Array): void;
}

interface Addon {
  readonly abiVersion: number;
  /** Those that can run, best first. Throws if `disabled` lists anything but CPU features. */
  backends(disabled: string): readonly BackendName[];
  features(disabled: string): readonly string[];
  bind(backend: BackendName, algorithm: string, disabled: string, pad?: string): Binding;
}

/** `disabled` lists CPU features to do without. */
export function surveyNative(disabled: string): Survey {
  const none = (finding: string): Survey => ({ engines: [], finding });

  const host = globalThis.process;
  if (typeof host?.dlopen !== 'function') return none('this runtime cannot load addons');

  let addon: Addon;
  try {
    const directory = ownDirectory(host);
    if (directory === undefined) {
      return none("the addon was left out of this bundle, or this is not the package's own folder");
    }
    addon = openAddon(host, directory) as Addon;
  } catch (error) {
    return none(`the addon did not load (${(error as Error).message})`);
  }
  if (addon.abiVersion !== ABI_VERSION) return none('the addon belongs to another release');

  const names = addon.backends(disabled);
  if (!givesKnownAnswer(() => nativeCore(TESTED, addon.bind(names[0], TESTED.name, disabled)))) {
    return none('the addon failed its self-test in this runtime');
  }
  return {
    engines: names.map(
      (name): Engine => ({
        name,
        load: (listing) =>
          nativeCore(listing, addon.bind(name, listing.name, disabled, listing.pad)),
      }),
    ),
    finding: `the addon offers ${names.join(' and ')} on this CPU${disabled && ` without ${disabled}`}`,
    features: () => addon.features(disabled),
  };
}

interface NativeTray extends Tray {
  readonly lengthBytes: Uint8Array;
}

/** One for each length of digest. */
const trays: NativeTray[] = [];

function newTray(outputLength: number): NativeTray {
  const lengths = new Uint32Array(BATCH_COUNT);
  return {
    messages: new Region(new ArrayBuffer(BATCH_SIZE), 0, BATCH_SIZE),
    lengths,
    lengthBytes: new Uint8Array(lengths.buffer),
    digests: new Uint8Array(BATCH_COUNT * outputLength),
  };
}

function isGiven(output: Target): boolean {
  return typeof output === 'object' && output !== null;
}

function nativeCore(listing: Omit<Listing, 'family'>, binding: Binding): Core {
  const { name, outputLength, vectors } = listing;
  const { finish, finishBits, keyLength } = binding;
  const slot = new ArrayBuffer(SLOT_SIZE);
  const digest = new Uint8Array(slot, 0, outputLength);
  const slotKey = new Region(slot, KEY_AT, keyLength);
  const window = new Region(slot, WINDOW_AT, WINDOW_SIZE);
  // Where another kind of message lies. Between calls it holds on to no buffer of the caller's.
  const span = { buffer: slot as ArrayBufferLike, offset: 0, length: 0 };

  const filling =
    (size: number, fill: (target: Uint8Array, key: Uint8Array) => void) => (key: Uint8Array) => {
      const target = new Uint8Array(size);
      fill(target, key);
      return target;
    };

  const tray = (): NativeTray => (trays[outputLength] ??= newTray(outputLength));

  function entry(form: '' | 'Prepared'): Entry {
    const hash = binding[`hash${form}`];
    const hex = binding[`hex${form}`];
    const into = binding[`into${form}`];
    const batch = binding[`batch${form}`];
    const isRaw = form === '';
    const handle = (key: Uint8Array) => (isRaw ? key : (key as Prepared).memory);

    function run(
      key: Uint8Array,
      message: unknown,
      output: Target,
      extent: number,
      buffer?: ArrayBufferLike,
    ): Result {
      if (isGiven(output)) return into(handle(key), slot, message, output, extent, buffer);
      if (isRaw) slotKey.put(0, key, keyLength);
      if (output === null) return hash(handle(key), slot, message, output, extent, buffer);
      return hex(handle(key), slot, message, output, extent, buffer);
    }

    function hashOther(key: Uint8Array, message: unknown, output: Target): Result {
      if (isUint8Array(message)) {
        const length = lengthOf(message);
        if (length > COPIED) return run(key, message, output, -1);
        if (length === 0 && !isAttached(message)) return undefined;
        window.put(0, message, length);
        return run(key, null, output, length);
      }
      // `spanOf` turns an object down only after two exceptions.
      if (vectors || spanOf(message, span) !== span) return undefined;
      const { buffer } = span;
      span.buffer = slot;
      return run(key, span.offset, output, -1 - span.length, buffer);
    }

    function hashText(key: Uint8Array, text: string, output: Target): Result {
      const { length } = text;
      if (length > WINDOW_SIZE) return undefined;
      // Text that is not ASCII overwrites what the loop left.
      const placed = length <= SHORT_TEXT && writeAscii(text, window.bytes, 0);
      return run(key, text, output, placed ? length : -1);
    }

    return {
      hash: (key, message) => run(key, message, null, -1),
      hashPlaced: (key, length) => run(key, null, null, length),
      // Kept small: V8 calls the addon faster from code that is inlined for one algorithm.
      hashInto(key, message, output) {
        if (typeof message === 'string') return hashText(key, message, output);
        return isGiven(output) && isUint8Array(message) && isAttached(message)
          ? into(handle(key), slot, message, output, -1, undefined)
          : hashOther(key, message, output);
      },
      batch(key, count) {
        const { messages, lengthBytes, digests } = tray();
        batch(key, messages.bytes, lengthBytes, count, digests);
      },
      start: filling(binding.minStateSize + HEADROOM, binding[`start${form}`]),
    };
  }

  function update(state: Uint8Array, data: Uint8Array | string): Uint8Array | undefined {
    const needed = binding.update(state, data, slot);
    if (typeof needed !== 'number') return needed;
    if (needed < 0) throw tooLong(name);
    const larger = new Uint8Array(needed + HEADROOM);
    larger.set(state);
    state.fill(0);
    return update(larger, data);
  }

  return {
    digest,
    window,
    pad: new Region(slot, PAD_AT, WINDOW_AT - PAD_AT),
    tray,
    rawKey: entry(''),
    preparedKey: entry('Prepared'),
    prepare(key): Prepared {
      const prepared = filling(binding.preparedSize, binding.prepare)(key);
      return Object.assign(prepared, { memory: prepared.buffer });
    },
    update: update as Core['update'],
    updateText: (state, text) => (text.length <= WINDOW_SIZE ? update(state, text) : undefined),
    share: binding.share,
    next: binding.next,
    finish: (state) => finish(state, digest),
    finishBits: (state, spareBits) => finishBits(state, spareBits, digest),
  };
}
