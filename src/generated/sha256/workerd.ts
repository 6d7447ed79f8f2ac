// Made by `npm run build:wasm` from native/lib and wasm/. Do not edit.
import type { Instantiate, WasmBuilds } from '../../hosts/wasm.js';
import compiled from './sha256.wasm';

export const scalar: Instantiate = (imports) => new WebAssembly.Instance(compiled, imports).exports;
export const wasm: WasmBuilds = { simd128: scalar, scalar };
