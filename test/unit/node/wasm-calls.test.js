// Watches the calls from the TypeScript into Wasm.
import { backends } from 'brwhash/backends';
import { afterAll, expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';

// Modules are instantiated on first use, so this sees them all.
let calls = 0;
const counted =
  (inner) =>
  (...args) => {
    calls++;
    return inner(...args);
  };
const { Instance } = WebAssembly;
WebAssembly.Instance = class extends Instance {
  get exports() {
    const { memory, ...functions } = super.exports;
    const entries = Object.entries(functions).map(([name, inner]) => [name, counted(inner)]);
    return { memory, ...Object.fromEntries(entries) };
  }
};
afterAll(() => {
  WebAssembly.Instance = Instance;
});

const { algorithms } = backends.find(({ name }) => name === 'wasm-simd128');

test.each(['mac', 'decbrwhash1305', 'siphash24'])('%s takes up to 16 KiB in one call', (name) => {
  const algorithm = algorithms[name];
  const key = algorithm.generateKey();
  for (const call of [(...rest) => algorithm(key, ...rest), algorithm.withKey(key)]) {
    for (const length of [0, 1, 64, 1000, 16384, 16385]) {
      for (const output of [undefined, 'hex', new Uint8Array(algorithm.outputLength)]) {
        calls = 0;
        call(pattern('lcg', length), output);
        if (length <= 16384) expect(calls).toBe(1);
        else expect(calls).toBeGreaterThan(1);
      }
    }
  }
});
