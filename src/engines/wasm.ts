// The WebAssembly back ends: which can run, and their modules, compiled on first use.
import { extract } from './embedding.js';
import type { Engine, Family, Survey } from './engine.js';
import { type Exports, wasmCore } from './wasm-core.js';

// (module (func (local v128))): valid only where SIMD128 is supported.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

export function surveyWasm(): Survey {
  if (typeof WebAssembly !== 'object') {
    return { engines: [], finding: 'this runtime has no WebAssembly' };
  }
  return WebAssembly.validate(new Uint8Array(SIMD_PROBE))
    ? { engines: [engine('simd128'), engine('scalar')], finding: 'WebAssembly has SIMD128 here' }
    : { engines: [engine('scalar')], finding: 'WebAssembly lacks SIMD128 here' };
}

function engine(build: keyof Family): Engine {
  const instances = new Map<Family, Exports>();
  return {
    name: `wasm-${build}`,
    load(listing) {
      const { family, name } = listing;
      const exports = instances.get(family) ?? instantiate(name, family[build]);
      instances.set(family, exports);
      return wasmCore(listing, exports);
    },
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
