// The WebAssembly back ends: which can run, and their modules, compiled on first use.

import type { Backend, CipherDeclaration, Declaration, Survey, WasmBuilds } from './contract.js';
import { extract } from './embedding.js';
import { type Exports, wasmDriver } from './wasm.js';

// (module (func (local v128))): valid only where SIMD128 is supported.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

export function surveyWasm(): Survey {
  if (typeof WebAssembly !== 'object') {
    return { backends: [], finding: 'this runtime has no WebAssembly' };
  }
  return WebAssembly.validate(new Uint8Array(SIMD_PROBE))
    ? { backends: [backend('simd128'), backend('scalar')], finding: 'WebAssembly has SIMD128 here' }
    : { backends: [backend('scalar')], finding: 'WebAssembly lacks SIMD128 here' };
}

function backend(build: keyof WasmBuilds): Backend {
  const instances = new Map<WasmBuilds, Exports>();
  function exportsOf({ wasm, name }: Declaration | CipherDeclaration): Exports {
    const exports = instances.get(wasm) ?? instantiate(name, wasm[build]);
    instances.set(wasm, exports);
    return exports;
  }
  return {
    name: `wasm-${build}`,
    load: (declaration) => wasmDriver(declaration, exportsOf(declaration)),
    loadCipher: (cipher) => cipher.drivers.wasm(cipher.name, exportsOf(cipher)),
  };
}

function instantiate(name: string, code: string | WebAssembly.Module): Exports {
  try {
    const module = typeof code === 'string' ? new WebAssembly.Module(extract(code)) : code;
    return new WebAssembly.Instance(module).exports as unknown as Exports;
  } catch (cause) {
    throw new Error(
      `${name}: WebAssembly could not start (a Content-Security-Policy must allow 'wasm-unsafe-eval')`,
      { cause },
    );
  }
}
