// The WebAssembly back ends that can run, over modules that are embedded as text.
import type { Backend, Survey, WasmBuilds } from './contract.js';
import { extract } from './embedding.js';
import { overInstances, startWasm } from './instances.js';

// (module (func (local v128))): valid only where SIMD128 is supported.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

const backend = (build: keyof WasmBuilds): Backend =>
  overInstances(`wasm-${build}`, ({ name, wasm }) =>
    startWasm(name, () => new WebAssembly.Module(extract(wasm[build]))),
  );

export function surveyWasm(): Survey {
  try {
    return WebAssembly.validate(new Uint8Array(SIMD_PROBE))
      ? {
          backends: [backend('simd128'), backend('scalar')],
          finding: 'WebAssembly has SIMD128 here',
        }
      : { backends: [backend('scalar')], finding: 'WebAssembly lacks SIMD128 here' };
  } catch {
    return { backends: [], finding: 'this runtime has no WebAssembly' };
  }
}
