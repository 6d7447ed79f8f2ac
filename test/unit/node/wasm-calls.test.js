// Watches the calls from the TypeScript into Wasm.
import { backends } from 'brwhash/backends';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { SLOT_SIZE } from '../../../src/backends/slot/slot.ts';
import { pattern } from '../../support/bytes.js';

// Modules are instantiated on first use, so this sees them all.
let calls = 0;
const slots = [];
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
    slots.push(Buffer.from(memory.buffer, functions.slot(), SLOT_SIZE));
    const entries = Object.entries(functions).map(([name, inner]) => [name, counted(inner)]);
    return { memory, ...Object.fromEntries(entries) };
  }
};
afterAll(() => {
  WebAssembly.Instance = Instance;
});

const { algorithms, chacha20poly1305: cipher } = backends.find(
  ({ name }) => name === 'wasm-simd128',
);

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

test('a cipher that is stopped within a long message leaves no key or plaintext in its slot', () => {
  const [key, nonce, plaintext] = [32, 12, 200_000].map((length) => pattern('lcg', length));
  const ciphertext = cipher.encrypt(key, nonce, plaintext);
  const isZero = () => slots.at(-1).every((byte) => byte === 0);

  // As if the stack had overflowed when the module asked for the second piece.
  const { subarray } = Uint8Array.prototype;
  let wasInUse = false;
  const spy = vi.spyOn(Uint8Array.prototype, 'subarray').mockImplementation(function (start, end) {
    if (start !== 65536) return subarray.call(this, start, end);
    wasInUse = !isZero();
    throw new RangeError('stack');
  });
  onTestFinished(() => spy.mockRestore());
  expect(() => cipher.decrypt(key, nonce, ciphertext)).toThrow('stack');
  expect([wasInUse, isZero()]).toEqual([true, true]);
});
