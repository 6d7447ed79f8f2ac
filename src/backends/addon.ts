// The addon's exports, and the back ends that it offers once it has loaded and passed a test.
import { refusesLoneSurrogates } from '../message.js';
import type { BackendName } from '../types/index.js';
import { openAddon, ownDirectory } from './addon-file.js';
import type { Backend, Survey } from './contract.js';
import { nativeDriver, newSlotMemory } from './native.js';
import { givesKnownAnswer } from './self-test.js';

/** Equals kAbiVersion in native/addon/addon.cc. */
const ABI_VERSION = 10;

/** The slot's request tells of the key. `prepared` is read only if that says so. */
type Keyed<Rest extends unknown[], Result = void> = (
  slot: ArrayBuffer,
  prepared: ArrayBuffer | undefined,
  ...rest: Rest
) => Result;
/** Returns the hex if the request wants it, and else the slot, with the digest in it. */
type Hash<Message extends unknown[]> = Keyed<Message, string | ArrayBuffer>;
/** Returns a capacity that is enough, and takes in the data unless the state has less. */
type Update<Data> = (slot: ArrayBuffer, state: Uint8Array, data: Data) => number;
/** Returns the count of bytes that it took. For 0 `threads`, the library chooses. */
type Share<Data extends unknown[]> = (
  state: Uint8Array,
  microseconds: number,
  threads: number,
  ...data: Data
) => number;

/** One algorithm. A function throws where the library's gives an error. */
export interface Binding {
  readonly preparedSize: number;
  readonly minStateSize: number;
  readonly maxStateSize: number;
  readonly hashArray: Hash<[message: Uint8Array]>;
  readonly hashBuffer: Hash<[buffer: ArrayBuffer, offset: number, length: number]>;
  readonly hashString: Hash<[message: string]>;
  readonly hashWindow: Hash<[]>;
  readonly batch: Keyed<[count: number]>;
  readonly prepare: Keyed<[target: ArrayBuffer]>;
  readonly start: Keyed<[state: Uint8Array]>;
  readonly updateArray: Update<Uint8Array>;
  readonly updateString: Update<string>;
  readonly next: (state: Uint8Array) => void;
  readonly finish: (state: Uint8Array, spareBits: number, digest: Uint8Array) => void;
  readonly share?: Share<[data: Uint8Array]>;
  readonly shareFile?: Share<[descriptor: number, device: bigint, inode: bigint, position: number]>;
}

/** One cipher. A function returns the slot, or undefined for a ciphertext that is not authentic. */
export interface CipherBinding {
  cryptWindow(slot: ArrayBuffer): ArrayBuffer | undefined;
  cryptArrays(
    slot: ArrayBuffer,
    aad: Uint8Array,
    input: Uint8Array,
    output: Uint8Array,
  ): ArrayBuffer | undefined;
}

interface Addon {
  readonly abiVersion: number;
  /** Those that can run, best first. Throws if `disabled` lists anything but CPU features. */
  backends(disabled: string): readonly BackendName[];
  features(disabled: string): readonly string[];
  bind(
    backend: BackendName,
    name: string,
    disabled: string,
    refusesLoneSurrogates: boolean,
  ): Binding;
  bindCipher(backend: BackendName, name: string, disabled: string): CipherBinding;
}

/** `disabled` lists CPU features to do without. */
export function surveyNative(disabled: string): Survey {
  const none = (finding: string): Survey => ({ backends: [], finding });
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

  const memory = newSlotMemory();
  const names = addon.backends(disabled);
  const backends = names.map(
    (name): Backend => ({
      name,
      load(declaration) {
        const isStrict = refusesLoneSurrogates(declaration);
        const binding = addon.bind(name, declaration.name, disabled, isStrict);
        return nativeDriver(declaration, binding, memory);
      },
      loadCipher: (cipher) =>
        cipher.drivers.native(cipher.name, addon.bindCipher(name, cipher.name, disabled), memory),
    }),
  );
  if (!givesKnownAnswer(backends[0])) return none('the addon failed its self-test in this runtime');
  return {
    backends,
    finding: `the addon offers ${names.join(' and ')} on this CPU${disabled && ` without ${disabled}`}`,
    features: () => addon.features(disabled),
  };
}
