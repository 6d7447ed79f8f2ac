// Back ends: the code that does the hashing. All give the same results, and differ only in speed.

/** The name of a back end: the addon with one instruction set, WebAssembly, or plain JavaScript. */
export type BackendName =
  | 'native-avx512ifma'
  | 'native-avx512'
  | 'native-avx2'
  | 'native-neon'
  | 'native-portable'
  | 'wasm-simd128'
  | 'wasm-scalar'
  | 'js';

/** What `backend()` returns. */
export interface BackendChoice {
  /** The back end in use. */
  readonly name: BackendName;
  /** Why it was chosen. This text is for people, so do not parse it. */
  readonly reason: string;
}
