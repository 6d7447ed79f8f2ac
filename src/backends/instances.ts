// A back end over the modules of wasm/, in whichever form. Each family starts at its first call.
import type { BackendName } from '../types/index.js';
import type { Backend, CipherDeclaration, Declaration, WasmBuilds } from './contract.js';
import { type Exports, wasmDriver } from './wasm.js';

/** `instantiate` gives a module's exports. */
export function overInstances(
  name: BackendName,
  instantiate: (declaration: Declaration | CipherDeclaration) => unknown,
): Backend {
  const instances = new Map<WasmBuilds, Exports>();
  function exportsOf(declaration: Declaration | CipherDeclaration): Exports {
    const exports = instances.get(declaration.wasm) ?? (instantiate(declaration) as Exports);
    instances.set(declaration.wasm, exports);
    return exports;
  }
  return {
    name,
    load: (declaration) => wasmDriver(declaration, exportsOf(declaration)),
    loadCipher: (cipher) => cipher.drivers.wasm(cipher.name, exportsOf(cipher)),
  };
}

export const WAY_OUT = "'brwhash/js' needs neither WebAssembly nor an addon";

/** Engines have no codes for these causes, only words. The first that matches is taken. */
const CAUSES: readonly (readonly [words: RegExp, advice: string])[] = [
  [/security.policy|CSP|unsafe-eval/i, "a Content-Security-Policy must allow 'wasm-unsafe-eval'"],
  [/main thread/, 'this Chrome compiles it only in a worker'],
  [/memory/i, 'there is too little memory or address space for it'],
  [
    /embedder/,
    "this host forbids compiling it; an edge host needs its export condition, 'workerd' or 'edge-light'",
  ],
];

/** The exports of a module that `compile` gives. */
export function startWasm(name: string, compile: () => WebAssembly.Module): unknown {
  try {
    return new WebAssembly.Instance(compile()).exports;
  } catch (cause) {
    const said = String(cause);
    const advice = CAUSES.find(([words]) => words.test(said))?.[1] ?? said;
    throw new Error(`${name}: WebAssembly could not start (${advice}). ${WAY_OUT}`, { cause });
  }
}
