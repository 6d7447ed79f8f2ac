// For hosts that compile no bytes, and all have SIMD128. There a family is its compiled module.
import { overInstances, startWasm } from '../backends/instances.js';
import type * as original from '../backends/wasm-modules.js';

export const surveyWasm: typeof original.surveyWasm = () => ({
  backends: [overInstances('wasm-simd128', ({ name, wasm }) => startWasm(name, () => wasm))],
  finding: 'the host has compiled the WebAssembly',
});
