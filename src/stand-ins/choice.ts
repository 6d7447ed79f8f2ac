// For brwhash/js, which has one back end. There a family is the function of src/generated/js.
import type * as original from '../backends/choice.js';
import { overInstances } from '../backends/instances.js';

const js = /* @__PURE__ */ overInstances('js', ({ wasm }) => (wasm as unknown as () => object)());

export const availableBackends: typeof original.availableBackends = () => [js];
export const cpuFeatures: typeof original.cpuFeatures = () => undefined;
export const chosenBackend: typeof original.chosenBackend = () => js;

export const backend: typeof original.backend = () => ({
  name: js.name,
  reason: "imported as 'brwhash/js', or under the condition 'react-native'",
});
