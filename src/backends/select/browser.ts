// `#backends` for bundles that run in a browser: WebAssembly, with or without SIMD128.
import type { Selection } from '../contract.js';
import { findWasm } from '../wasm/load.js';
import { noAddon, selectBest } from './best.js';

export const selection: Selection = selectBest(noAddon, findWasm);
