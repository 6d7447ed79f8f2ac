// Whatever a call leaves in a module's memory, in Wasm or on `js`, must be the same for any key and message.

import { afterAll, expect, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { decimated } from '../support/candidates.js';
import { ciphers } from '../support/ciphers.js';
import { byDepth, sampleSubjects } from '../support/depth.js';
import { keyed, subjects } from '../support/subjects.js';

// Modules are instantiated on first use, so this sees them all.
const memories = [];
const { Instance } = WebAssembly;
WebAssembly.Instance = class extends Instance {
  constructor(module, imports) {
    super(module, imports);
    memories.push(this.exports.memory);
  }
};
// On `js`, nothing else makes such an array.
const Signed = Int8Array;
globalThis.Int8Array = new Proxy(Signed, {
  construct(_, [buffer]) {
    memories.push({ buffer });
    return new Signed(buffer);
  },
});
afterAll(() => {
  WebAssembly.Instance = Instance;
  globalThis.Int8Array = Signed;
});

const textOf = (bytes) => hex(bytes.subarray(0, 50));

const wordsOf = (m) => new Int32Array(memories[m].buffer);

/** A copy of each memory. They are reused, since allocating them would take most of the time. */
const snapshots = [];

function takeSnapshots() {
  for (const m of memories.keys()) {
    snapshots[m] ??= new Int32Array(wordsOf(m).length);
    snapshots[m].set(wordsOf(m));
  }
}

function firstDifference(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return i;
  return -1;
}

const uses = {
  'one call': (algorithm, key, message) => algorithm(key, message),
  'text output': (algorithm, key, message) => algorithm(key, message, 'base64'),
  'a given array': (algorithm, key, message) =>
    algorithm(key, message, new Uint8Array(algorithm.outputLength)),
  'prepared key': (algorithm, key, message) => keyed(algorithm, key)(message),
  withKey: (algorithm, key) => keyed(algorithm, key),
  create: (algorithm, key) => algorithm.create(key),
  update: (algorithm, key, message) => keyed(algorithm, key).create().update('x').update(message),
  next: (algorithm, key, message) => algorithm.create(key).update(message).next?.(),
  digest: (algorithm, key, message) => algorithm.create(key).update(message).digest(),
  verify: (algorithm, key, message) => algorithm.verify?.(key, message, 'wrong'),
  bits: (algorithm, key, message) =>
    algorithm.bits?.(key, message, Math.max(0, 8 * message.length - 3)),
  batch: (algorithm, key, message) =>
    algorithm.batch?.(key, [...Array(9).fill(message.subarray(0, 3000)), message, textOf(message)]),
  'prepared batch': (algorithm, key, message) => keyed(algorithm, key).batch?.([message], 'hex'),
  'a refused batch': (algorithm, key, message) =>
    algorithm.batch && expect(() => algorithm.batch(key, [message, 7])).toThrow('messages[1]'),
  text: (algorithm, key, message) => algorithm(key, `é${textOf(message)}`),
  'a lone surrogate'(algorithm, key, message) {
    const text = `${textOf(message)}\ud800`;
    algorithm.verify?.(key, text, 'wrong');
    if (algorithm.batch && algorithm.kind === 'mac') {
      expect(() => algorithm.batch(key, [message, text, textOf(message)])).toThrow('messages[1]');
    }
  },
  'a long key': (algorithm, key, message) =>
    algorithm.name.startsWith('hmac') && message.length > 0 && algorithm(message, key),
  'a refused message': (algorithm, key) => expect(() => algorithm(key, 7)).toThrow(),
};

const nonceOf = (cipher) => pattern('lcg', cipher.nonceLength);
const sealedBy = (cipher, key, message) =>
  cipher.encrypt(key, nonceOf(cipher), message, { aad: message });

const cipherUses = {
  encrypt: sealedBy,
  decrypt: (cipher, key, message) =>
    cipher.decrypt(key, nonceOf(cipher), sealedBy(cipher, key, message), { aad: message }),
  'a failed decrypt'(cipher, key, message) {
    const sealed = sealedBy(cipher, key, message);
    const options = { aad: 'wrong', output: sealed.subarray(0, -16) };
    expect(() => cipher.decrypt(key, nonceOf(cipher), sealed, options)).toThrow('not authentic');
  },
};

const versions = [
  ...sampleSubjects(subjects).map(({ backend, algorithm }) => [backend, algorithm]),
  ...decimated(1271, 15).versions,
  ...ciphers.map(({ backend, cipher }) => [backend, cipher]),
];

test.each(['wasm-scalar', 'js'])('the memory of %s is seen', (name) => {
  const before = memories.length;
  const { cipher, key, nonce } = ciphers.find(({ backend }) => backend === name);
  cipher.encrypt(key, nonce, '');
  expect(memories).toHaveLength(before + 1);
});

for (const [backend, algorithm] of versions.filter(([name]) => !name.startsWith('native'))) {
  test(`${algorithm.name} on ${backend} leaves no secret`, () => {
    const long = backend === 'js' ? [] : [2 ** 21];
    const all = [0, 1, 64, 100, 130, 200, 256, 1000, 1023, 5000, 70_001, ...long];
    for (const length of byDepth({ ci: [0, 130, 1023, 70_001], all })) {
      const inputs = [1, 2].map((seed) =>
        [algorithm.keyLength, length].map((size) => pattern('lcg', size, seed)),
      );
      for (const [label, use] of Object.entries(algorithm.kind === 'aead' ? cipherUses : uses)) {
        use(algorithm, ...inputs[0]);
        takeSnapshots();
        use(algorithm, ...inputs[1]);
        const differences = snapshots.map((words, m) => firstDifference(words, wordsOf(m)));
        expect(differences, `${label}, ${length} bytes`).toEqual(memories.map(() => -1));
      }
    }
  });
}
