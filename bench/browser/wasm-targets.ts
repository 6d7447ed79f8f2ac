/** The sizes at which Wasm decbrwhash1305 meets libsodium.js, in Node and in Chromium, with the lead aimed for. */
export const WASM_TARGETS = [
  [64, 2],
  [1024, 2],
  [64 * 1024, 2.4],
] as const;
