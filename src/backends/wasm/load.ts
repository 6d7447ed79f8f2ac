// The back ends that run the modules of wasm/. Each family is instantiated at its first call.
import { noBackendError } from '../../errors.js';
import type { Instantiate, WasmBuilds } from '../../hosts/wasm.js';
import type { BackendName } from '../../types/index.js';
import type { Backend, CipherDeclaration, HashDeclaration, Support } from '../contract.js';
import { CIPHER_IMPORTS, type CipherExports, wasmCipher } from './cipher.js';
import { type HashExports, wasmHash } from './hash.js';

export const USE_JS = "'brwhash/js' needs neither WebAssembly nor an addon";

/** Engines have no codes for these causes, only messages. The first that matches is used. */
const CAUSES: readonly (readonly [message: RegExp, advice: string])[] = [
  [/security.policy|CSP|unsafe-eval/i, "a Content-Security-Policy must allow 'wasm-unsafe-eval'"],
  [/main thread/, 'this Chrome compiles it only in a worker'],
  [/memory/i, 'there is too little memory or address space for it'],
  [
    /embedder/,
    "this host forbids compiling it; an edge host needs its export condition, 'workerd' or 'edge-light'",
  ],
];

export function wasmBackend(name: BackendName, build: keyof WasmBuilds): Backend {
  const instances = new Map<Instantiate, object>();

  function exportsOf(algorithm: HashDeclaration | CipherDeclaration, imports = {}): object {
    const instantiate = algorithm.wasm[build];
    try {
      const exports = instances.get(instantiate) ?? instantiate(imports);
      instances.set(instantiate, exports);
      return exports;
    } catch (cause) {
      const advice = CAUSES.find(([message]) => message.test(String(cause)))?.[1] ?? String(cause);
      const problem = `WebAssembly could not start (${advice}). ${USE_JS}`;
      throw noBackendError(algorithm.name, problem, { cause });
    }
  }

  return {
    name,
    loadHash: (hash) => wasmHash(hash, exportsOf(hash) as HashExports),
    loadCipher: (cipher) => wasmCipher(cipher, exportsOf(cipher, CIPHER_IMPORTS) as CipherExports),
  };
}

// (module (func (local v128))): valid only where SIMD128 is supported.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

export function findWasm(): Support {
  const simd128 = wasmBackend('wasm-simd128', 'simd128');
  const scalar = wasmBackend('wasm-scalar', 'scalar');
  try {
    return WebAssembly.validate(new Uint8Array(SIMD_PROBE))
      ? { backends: [simd128, scalar], reason: 'WebAssembly has SIMD128 here' }
      : { backends: [scalar], reason: 'WebAssembly lacks SIMD128 here' };
  } catch {
    return { backends: [], reason: 'this runtime has no WebAssembly' };
  }
}
