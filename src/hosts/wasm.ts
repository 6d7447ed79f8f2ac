// How a build holds a family's Wasm module. `#modules/FAMILY` exports `wasm` and its member `scalar`.

/** Compiles a module, if the build must, and returns the exports of a new instance. */
export type Instantiate = (imports: WebAssembly.Imports) => object;

/** A build that has only one of the two gives it under both names. */
export interface WasmBuilds {
  readonly simd128: Instantiate;
  readonly scalar: Instantiate;
}

/** Modules are embedded in hex, since gzip finds far more repeats there than in Base64. */
export function instantiateHex(imports: WebAssembly.Imports, hex: string): object {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    const high = hex.charCodeAt(2 * i);
    const low = hex.charCodeAt(2 * i + 1);
    // The low four bits of a digit's code, plus 9 for a letter.
    bytes[i] = ((high + 9 * (high >> 6)) << 4) | ((low + 9 * (low >> 6)) & 15);
  }
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;
}
