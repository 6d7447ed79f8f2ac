// `#backends` for brwhash/js: the scalar Wasm modules, translated to JavaScript.
import type { Selection } from '../contract.js';
import { wasmBackend } from '../wasm/load.js';

const js = /* @__PURE__ */ wasmBackend('js', 'scalar');

export const selection: Selection = {
  chosen: () => js,
  reason: () => "imported as 'brwhash/js', or under the condition 'react-native' or 'wintercg'",
  available: () => [js],
  cpuFeatures: () => undefined,
};
