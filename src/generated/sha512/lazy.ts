// Made by `npm run build:wasm` from native/lib and wasm/. Do not edit.
import type { Instantiate, WasmBuilds } from '../../hosts/wasm.js';

const load = (): WasmBuilds => require('#hex/sha512').wasm;
export const scalar: Instantiate = (imports) => load().scalar(imports);
export const wasm: WasmBuilds = { simd128: (imports) => load().simd128(imports), scalar };
