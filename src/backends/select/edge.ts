// `#backends` for edge hosts, which compile the modules themselves and all have SIMD128.
import type { Selection } from '../contract.js';
import { wasmBackend } from '../wasm/load.js';
import { noAddon, selectBest } from './best.js';

export const selection: Selection = selectBest(noAddon, () => ({
  backends: [wasmBackend('wasm-simd128', 'simd128')],
  reason: 'the host has compiled the WebAssembly',
}));
