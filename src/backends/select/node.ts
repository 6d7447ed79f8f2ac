// `#backends` for Node, Bun and Deno: the addon, or else WebAssembly.
import type { Selection } from '../contract.js';
import { findNative } from '../native/load.js';
import { findWasm } from '../wasm/load.js';
import { selectBest } from './best.js';

export const selection: Selection = selectBest(findNative, findWasm);
