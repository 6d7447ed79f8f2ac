// Whatever a call leaves in Wasm memory must be the same for any key and message.
import { backends } from 'brwhash/backends';
import { afterAll, expect, test } from 'vitest';
import { pattern } from './support/bytes.js';

// Modules are instantiated on first use, so this sees them all.
const memories = [];
const { Instance } = WebAssembly;
WebAssembly.Instance = class extends Instance {
  constructor(module) {
    super(module);
    memories.push(this.exports.memory);
  }
};
afterAll(() => {
  WebAssembly.Instance = Instance;
});

const uses = {
  'one call': (algorithm, key, message) => algorithm(key, message),
  'text output': (algorithm, key, message) => algorithm(key, message, 'base64'),
  'prepared key': (algorithm, key, message) => algorithm.withKey(key)(message),
  withKey: (algorithm, key) => algorithm.withKey(key),
  create: (algorithm, key) => algorithm.create(key),
  update: (algorithm, key, message) => algorithm.withKey(key).create().update('x').update(message),
  digest: (algorithm, key, message) => algorithm.create(key).update(message).digest(),
  verify: (algorithm, key, message) => algorithm.verify?.(key, message, 'wrong'),
};

for (const backend of backends.filter(({ name }) => name.startsWith('wasm'))) {
  test.each(Object.keys(backend.algorithms))(`%s on ${backend.name} leaves no secret`, (name) => {
    const algorithm = backend.algorithms[name];
    for (const [label, use] of Object.entries(uses)) {
      for (const length of [0, 1, 64, 100, 130, 200, 256, 1000, 1023, 5000, 70_001, 2 ** 21]) {
        const [first, second] = [1, 2].map((seed) => {
          use(algorithm, pattern('lcg', algorithm.keyLength, seed), pattern('lcg', length, seed));
          return memories.map((memory) => new Uint8Array(memory.buffer).slice());
        });
        expect(first.length).toBeGreaterThan(0);
        const differences = first.map((bytes, m) =>
          bytes.findIndex((byte, i) => byte !== second[m][i]),
        );
        expect(differences, `${label}, ${length} bytes`).toEqual(first.map(() => -1));
      }
    }
  });
}
