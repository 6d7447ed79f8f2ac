// The ciphers, while another thread or the caller's own code changes their arguments.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { VerificationError } from 'brwhash';
import { describe, expect, onTestFinished, test } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import { ciphers, expectSame, PATHS } from '../../support/ciphers.js';
import { atTheBottom, refuses } from '../../support/errors.js';
import { loadOn } from '../../support/process.js';

function shared(bytes) {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** Repeats the step in another thread, until the test ends. */
async function meanwhile(step, workerData) {
  const code = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage(0);
    for (const step = ${step}; ; ) step(workerData);`;
  const worker = new Worker(code, { eval: true, workerData });
  onTestFinished(() => worker.terminate());
  await once(worker, 'message');
}

function unlessForged(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof VerificationError) return undefined;
    throw error;
  }
}

const everywhere = ciphers.filter(({ cipher }) => cipher.nonceLength === 12);

describe.each(everywhere.map((each) => [each.title, each]))(
  '%s',
  (_, { backend, cipher, key, nonce }) => {
    const { encrypt, decrypt } = cipher;

    test.each(PATHS)(
      'a ciphertext of %i bytes that changes cannot slip past the tag',
      async (size) => {
        const plaintext = pattern('lcg', size);
        const sealed = shared(encrypt(key, nonce, plaintext));
        await meanwhile('(bytes) => Atomics.xor(bytes, 5, 1)', sealed);
        const outcomes = [0, 0];
        while (Math.min(...outcomes) < 100) {
          const result = unlessForged(() => decrypt(key, nonce, sealed));
          if (result) expectSame(result, plaintext, 'what was accepted');
          outcomes[Number(!result)]++;
        }
      },
    );

    test.each(PATHS)('a plaintext of %i bytes that changes gets the right tag', async (size) => {
      const plaintext = shared(new Uint8Array(size));
      await meanwhile('(bytes) => Atomics.xor(bytes, 5, 1)', plaintext);
      const seen = [0, 0];
      while (Math.min(...seen) < 100)
        seen[decrypt(key, nonce, encrypt(key, nonce, plaintext))[5]]++;
      expect(seen).toHaveLength(2);
    });

    test.each(PATHS)('a shared output of %i bytes shows no unverified plaintext', async (size) => {
      const plaintext = pattern('ones', size);
      const sealed = encrypt(key, nonce, plaintext);
      const [output, sightings] = [size, 1].map((length) => shared(new Uint8Array(length)));
      await meanwhile('([bytes, seen]) => Atomics.or(seen, 0, Atomics.load(bytes, 0))', [
        output,
        sightings,
      ]);
      for (let i = 0; i < 200; i++) {
        refuses(() => decrypt(key, nonce, sealed, { aad: 'x', output }), VerificationError, '');
      }
      expect(Atomics.load(sightings, 0)).toBe(0);
      expectSame(decrypt(key, nonce, sealed, { output }), plaintext, 'the output');
      await expect.poll(() => Atomics.load(sightings, 0), { timeout: 20_000 }).toBe(0xff);
    });

    test.each(PATHS)('%i bytes may overlap through two handles of shared memory', (size) => {
      const memory = shared(pattern('lcg', size + 17));
      const expected = encrypt(key, nonce, memory.slice(0, size));
      const output = new Uint8Array(structuredClone(memory.buffer), 1);
      expectSame(encrypt(key, nonce, memory.subarray(0, size), { output }), expected, 'the output');
    });

    test.each(PATHS)('no member of a view of %i bytes is believed', (size) => {
      const lying = (bytes) => {
        const view = bytes.slice();
        for (const name of 'length byteLength byteOffset buffer set fill slice subarray'.split(
          ' ',
        )) {
          Object.defineProperty(view, name, { get: () => expect.fail(`${name} was read`) });
        }
        return view;
      };
      const [plaintext, aad] = [pattern('lcg', size), pattern('lcg', 9)];
      const sealed = encrypt(key, nonce, plaintext, { aad });
      const call = (step, input, output, given = aad) =>
        new Uint8Array(
          step(lying(key), lying(nonce), lying(input), {
            aad: lying(given),
            output: lying(output),
          }),
        );
      expectSame(call(encrypt, plaintext, new Uint8Array(size + 16)), sealed, 'encrypt');
      expectSame(call(decrypt, sealed, new Uint8Array(size)), plaintext, 'decrypt');
      refuses(() => call(decrypt, sealed, new Uint8Array(size), key), VerificationError, '');
    });

    test('a getter that detaches an argument or destroys the key is noticed', () => {
      const doing = (action) => ({
        get output() {
          action();
          return undefined;
        },
      });
      for (const [i, name] of ['key', 'nonce', 'plaintext'].entries()) {
        const args = [key.slice(), nonce.slice(), pattern('lcg', 1000)];
        const options = doing(() => detached(args[i]));
        refuses(() => encrypt(...args, options), TypeError, `${name} is detached`);
      }
      const prepared = cipher.withKey(key);
      refuses(() => prepared.encrypt(nonce, '', doing(prepared.destroy)), Error, 'destroyed');
    });

    test.each([40, 70_000])(
      'a stack that overflows in a call of %i bytes spoils no other',
      (size) => {
        const plaintext = pattern('lcg', size);
        const right = encrypt(key, nonce, plaintext);
        for (let round = 0; round < 6; round++) {
          const result = atTheBottom(() => decrypt(key, nonce, right), ...Array(round));
          expectSame(result, plaintext, 'at the bottom');
          expectSame(encrypt(key, nonce, plaintext), right, 'afterwards');
        }
      },
    );

    test('a stack that overflows in a decrypt leaves no unverified plaintext', () => {
      const sealed = encrypt(key, nonce, pattern('ones', 70_000));
      const options = { aad: 'wrong', output: new Uint8Array(70_000) };
      let left = 0;
      for (let round = 0; round < 6; round++) {
        const attempt = () => {
          left |= options.output[0];
          unlessForged(() => decrypt(key, nonce, sealed, options));
        };
        atTheBottom(attempt, ...Array(round));
      }
      expect(left).toBe(0);
    });

    test('a stack that overflows in a first call spoils no other', () => {
      const copy = loadOn(backend);
      const long = pattern('lcg', 24);
      copy.mac(key, '');
      const sealed = atTheBottom(() => copy.xchacha20poly1305.encrypt(key, long, 'a'));
      expect(copy.xchacha20poly1305.decrypt(key, long, sealed)).toEqual(Uint8Array.of(0x61));
      expect(copy.chacha20poly1305.encrypt(key, nonce, 'a')).toEqual(encrypt(key, nonce, 'a'));
    });
  },
);
