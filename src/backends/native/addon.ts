// The addon's exports, which native/addon/addon.cc defines.
import type { BackendName } from '../../types/index.js';

/** Equals kAbiVersion in native/addon/addon.cc. */
export const ABI_VERSION = 12;

/** `prepared` is read only if the slot's request says that the key is prepared. */
type Keyed<Rest extends unknown[], Result = void> = (
  slot: ArrayBuffer,
  prepared: ArrayBuffer | undefined,
  ...rest: Rest
) => Result;
/** Returns text if the request has an encoding, and else the slot, with the digest in it. */
type Hash<Message extends unknown[]> = Keyed<Message, string | ArrayBuffer>;
/** Returns the capacity that the data needs. If the state has less, nothing is hashed. */
type Update<Data extends unknown[]> = (
  slot: ArrayBuffer,
  state: Uint8Array,
  ...data: Data
) => number;
/** Returns the count of bytes that it hashed. For 0 `threads`, the library chooses. */
type Share<Data extends unknown[]> = (
  state: Uint8Array,
  microseconds: number,
  threads: number,
  ...data: Data
) => number;

/** One hash. A function throws if the library returns an error. */
export interface HashFunctions {
  readonly preparedSize: number;
  readonly minStateSize: number;
  readonly maxStateSize: number;
  readonly hashArray: Hash<[message: Uint8Array]>;
  readonly hashBuffer: Hash<[buffer: ArrayBuffer, offset: number, length: number]>;
  readonly hashWindow: Hash<[]>;
  /** Undefined unless these bytes of the window hold the UTF-8 of U+FFFD. */
  readonly holdsReplacement: (
    slot: ArrayBuffer,
    at: number,
    length: number,
  ) => ArrayBuffer | undefined;
  readonly batch: Keyed<[count: number]>;
  readonly prepare: Keyed<[target: ArrayBuffer]>;
  readonly start: Keyed<[state: Uint8Array]>;
  readonly updateArray: Update<[data: Uint8Array]>;
  readonly updateWindow: Update<[]>;
  readonly next: (state: Uint8Array) => void;
  readonly finish: (state: Uint8Array, spareBits: number, digest: Uint8Array) => void;
  readonly share?: Share<[data: Uint8Array]>;
  readonly shareFile?: Share<[descriptor: number, device: bigint, inode: bigint, position: number]>;
}

/** One cipher. A function returns the slot, or undefined for a ciphertext that is not authentic. */
export interface CipherFunctions {
  readonly keyLength: number;
  readonly nonceLength: number;
  readonly tagLength: number;
  /** Undefined if the system gives no random bytes. */
  drawNonce(slot: ArrayBuffer): ArrayBuffer | undefined;
  cryptWindow(slot: ArrayBuffer): ArrayBuffer | undefined;
  cryptArrays(
    slot: ArrayBuffer,
    aad: Uint8Array,
    input: Uint8Array,
    output: Uint8Array,
  ): ArrayBuffer | undefined;
}

export interface Addon {
  readonly abiVersion: number;
  /** Those that can run, best first. Throws if `disabled` lists anything but CPU features. */
  backends(disabled: string): readonly BackendName[];
  features(disabled: string): readonly string[];
  bind(backend: BackendName, name: string, disabled: string): HashFunctions;
  bindCipher(backend: BackendName, name: string, disabled: string): CipherFunctions;
  /** Undefined unless the bytes in the window are UTF-8. */
  readonly decodeWindow: (slot: ArrayBuffer) => string | undefined;
}
