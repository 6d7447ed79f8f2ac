// The back ends in the Node addon. Nothing is imported from Node, so the same file runs in a
// browser and bundles without configuration.
import type { BackendName } from '../types.js';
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

/** Equals kAbiVersion in native/addon/addon.cc. */
const ABI_VERSION = 6;

/** Spare bytes in a state, so that it seldom has to move to a larger array. */
const HEADROOM = 512;

/** Up to here, copying a message costs less than handing its array to the addon. */
const WINDOW_SIZE = 512;

/** Equal kBatchCount and kBatchSize in native/core/abi.h. */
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

interface Binding {
  readonly keyLength: number;
  readonly preparedSize: number;
  readonly minStateSize: number;
  hash(key: Uint8Array, message: Uint8Array, digest: Uint8Array): void;
  readonly hashInto: Entry['hashInto'];
  readonly hashIntoPrepared: Entry['hashInto'];
  /** A slot holds the digest, the key and the message, end to end. */
  hashPlaced(slot: ArrayBuffer, length: number): void;
  hashPlacedPrepared(prepared: Uint8Array, slot: ArrayBuffer, length: number): void;
  hexPlaced(slot: ArrayBuffer, length: number): string;
  hexPlacedPrepared(prepared: Uint8Array, slot: ArrayBuffer, length: number): string;
  prepare(prepared: Uint8Array, key: Uint8Array): void;
  hashPrepared(prepared: Uint8Array, message: Uint8Array, digest: Uint8Array): void;
  readonly batch: Batch;
  readonly batchPrepared: Batch;
  start(state: Uint8Array, key: Uint8Array): void;
  startPrepared(state: Uint8Array, prepared: Uint8Array): void;
  /** 0 when done, −1 if the message would be too long, or else the size that the state needs. */
  update(state: Uint8Array, data: Uint8Array): number;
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
  bind(backend: BackendName, algorithm: string, disabled: string): Binding;
}

/** Node has no quick way to name its C library, so on Linux both builds are tried. */
function openAddon(host: NodeJS.Process, directory: string): Addon {
  const stem = `${directory}/../../prebuilds/${host.platform}-${host.arch}`;
  const module = { exports: {} as Addon };
  const errors = [];
  for (const library of host.platform === 'linux' ? ['', '-musl'] : ['']) {
    try {
      host.dlopen(module, `${stem}${library}.node`);
      return module.exports;
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

/** `disabled` lists CPU features to do without. */
export function surveyNative(disabled: string): Survey {
  const none = (finding: string): Survey => ({ engines: [], finding });

  const host = globalThis.process;
  // Bundlers leave this undefined or point it away from the addon. Either way means Wasm.
  // Without the `?.`, Vite warns when it bundles a worker.
  const directory = import.meta?.dirname;
  if (typeof host?.dlopen !== 'function') return none('this runtime cannot load addons');
  if (directory === undefined) return none('the addon was left out of this bundle');

  let addon: Addon;
  try {
    addon = openAddon(host, directory);
  } catch (error) {
    return none(`the addon did not load (${(error as Error).message})`);
  }
  if (addon.abiVersion !== ABI_VERSION) return none('the addon belongs to another release');

  const names = addon.backends(disabled);
  return {
    engines: names.map(
      (name): Engine => ({
        name,
        load: (listing) => nativeCore(listing, addon.bind(name, listing.name, disabled)),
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

function nativeCore({ name, outputLength }: Listing, binding: Binding): Core {
  const { hash, hashPrepared, hashPlaced, hashPlacedPrepared, update, finish, finishBits } =
    binding;
  const { hexPlaced, hexPlacedPrepared, keyLength, preparedSize } = binding;
  const stateSize = binding.minStateSize + HEADROOM;
  // A short new array lives on the JavaScript heap, and moving it out for native code costs more
  // than hashing a short message. So short arguments and all results go through this slot.
  const slot = new ArrayBuffer(outputLength + keyLength + WINDOW_SIZE);
  const digest = new Uint8Array(slot, 0, outputLength);
  const slotKey = new Region(slot, outputLength, keyLength);
  const window = new Region(slot, outputLength + keyLength, WINDOW_SIZE);

  const filling =
    (size: number, fill: (target: Uint8Array, key: Uint8Array) => void) => (key: Uint8Array) => {
      const target = new Uint8Array(size);
      fill(target, key);
      return target;
    };

  const tray = (): NativeTray => (trays[outputLength] ??= newTray(outputLength));
  const onTray = (batch: Batch) => (key: Uint8Array, count: number) => {
    const { messages, lengthBytes, digests } = tray();
    batch(key, messages.bytes, lengthBytes, count, digests);
  };

  return {
    digest,
    window,
    tray,
    rawKey: {
      hash: (key, message) => hash(key, message, digest),
      hashPlaced(key, length) {
        slotKey.put(0, key, keyLength);
        hashPlaced(slot, length);
      },
      hexPlaced(key, length) {
        slotKey.put(0, key, keyLength);
        return hexPlaced(slot, length);
      },
      hashInto: binding.hashInto,
      batch: onTray(binding.batch),
      start: filling(stateSize, binding.start),
    },
    preparedKey: {
      hash: (prepared, message) => hashPrepared(prepared, message, digest),
      hashPlaced: (prepared, length) => hashPlacedPrepared(prepared, slot, length),
      hexPlaced: (prepared, length) => hexPlacedPrepared(prepared, slot, length),
      hashInto: binding.hashIntoPrepared,
      batch: onTray(binding.batchPrepared),
      start: filling(stateSize, binding.startPrepared),
    },
    prepare: filling(preparedSize, binding.prepare),
    update(state, data) {
      let current = state;
      for (let needed = update(current, data); needed !== 0; needed = update(current, data)) {
        if (needed < 0) throw tooLong(name);
        const larger = new Uint8Array(needed + HEADROOM);
        larger.set(current);
        current.fill(0);
        current = larger;
      }
      return current;
    },
    share: binding.share,
    next: binding.next,
    finish: (state) => finish(state, digest),
    finishBits: (state, spareBits) => finishBits(state, spareBits, digest),
  };
}
