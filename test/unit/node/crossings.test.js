// Watches the calls from the TypeScript into the addon.
import { describe, expect, test, vi } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { watchAddon } from '../../support/process.js';
import { HEAD, overBytes, underNonce } from '../../support/shapes.js';

/** An algorithm by name, where `masked` in front stands for its wegmanCarter. */
function watch(name) {
  const { brwhash, calls } = watchAddon('native-portable');
  const hash = brwhash[name.replace('masked ', '')];
  const whole = name.startsWith('masked')
    ? underNonce(brwhash.wegmanCarter(hash), pattern('lcg', 24))
    : hash;
  return { algorithm: overBytes(whole), calls };
}

const isZero = (memory) => {
  const bytes = Buffer.from(ArrayBuffer.isView(memory) ? memory.slice().buffer : memory);
  return bytes.equals(Buffer.alloc(bytes.length));
};

const PLAIN = ['mac', 'highwayhash256', 'siphash24', 'vechash2l128', 'hmacSha512'];
const MASKED = ['masked decbrwhash1305', 'masked hash2l256', 'masked vechash2l128'];

test.each(PLAIN)('a batch of 1,000 short arrays and strings crosses once for %s', (name) => {
  const { algorithm, calls } = watch(name);
  const messages = Array.from({ length: 1000 }, (_, i) =>
    i < 500 ? pattern('lcg', 32, i) : `${i}`.padEnd(32, i === 900 ? 'é' : '.'),
  );
  algorithm.batch(algorithm.generateKey(), messages, 'hex');
  expect(calls.length).toBe(1);
});

test('short updates cross together', () => {
  const { algorithm, calls } = watch('mac');
  const hasher = algorithm.create(algorithm.generateKey());
  for (let i = 0; i < 100; i++) hasher.update(i % 2 ? 'é'.repeat(100) : pattern('lcg', 200));
  hasher.digest();
  expect(calls.length).toBeLessThan(15);
});

describe.each([...PLAIN, ...MASKED])('%s', (name) => {
  test('a call crosses once', () => {
    const { algorithm, calls } = watch(name);
    const key = algorithm.generateKey();
    const prepared = algorithm.withKey(key);
    const messages = [0, 32, 65, 5000].flatMap((length) => [
      pattern('lcg', length),
      new ArrayBuffer(length),
      'a'.repeat(length),
      '€'.repeat(length),
    ]);
    if (!name.includes('vec')) messages.push('€'.repeat(21_845));
    for (const call of [(...rest) => algorithm(key, ...rest), prepared]) {
      for (const message of messages) {
        for (const output of [undefined, 'hex', 'base64', new Uint8Array(algorithm.outputLength)]) {
          calls.length = 0;
          call(message, output);
          // Long text beyond ASCII is first searched for U+FFFD.
          expect(calls.length).toBe(message[0] === '€' && message.length > 65 ? 2 : 1);
        }
      }
    }
  });

  test('the memory that it lends to the addon is zero afterwards', () => {
    const { algorithm, calls } = watch(name);
    const key = algorithm.generateKey();
    const message = pattern('lcg', 100);
    const texts = ['short', 'é', 'long'.repeat(30), '€'.repeat(100), '€'.repeat(1000)];
    const messages = [message, pattern('lcg', 64), ...texts, '€'.repeat(21_845), 'é'.repeat(65537)];
    const output = new Uint8Array(algorithm.outputLength);

    const lent = () => calls.flat().filter((x) => x && typeof x === 'object');
    const ours = [HEAD, ...messages];
    const leftovers = () =>
      [...new Set(lent())].filter((x) => !ours.includes(x) && !isZero(x)).map((x) => x.byteLength);

    for (const use of [
      ...[undefined, 'hex', 'base64url', output].flatMap((form) =>
        messages.map((each) => () => algorithm(key, each, form)),
      ),
      () => expect(() => algorithm(key, 7)).toThrow(TypeError),
      () => algorithm.verify?.(key, message, 'wrong'),
      () => algorithm.create(key).update(texts.at(-1)).digest(),
      () => algorithm.batch?.(key, [message, ...texts]),
      () =>
        algorithm.batch &&
        expect(() => algorithm.batch(key, [message, ...texts, 7])).toThrow(TypeError),
      () => {
        const prepared = algorithm.withKey(key);
        for (const form of [undefined, 'hex', output]) {
          for (const each of messages) prepared(each, form);
        }
        prepared.batch?.(texts, 'hex');
        prepared.destroy();
      },
    ]) {
      use();
      expect(calls.length).toBeGreaterThan(0);
      expect(leftovers()).toEqual([]);
    }
  });
});

test.each([...PLAIN, ...MASKED])(
  'a call of %s that never reaches the addon spoils no other',
  (name) => {
    const { algorithm, calls } = watch(name);
    const key = algorithm.generateKey();
    const prepared = algorithm.withKey(algorithm.generateKey());
    for (const message of [new Uint8Array(0), pattern('lcg', 9), pattern('lcg', 999), 'text']) {
      const expected = algorithm(key, message);
      // As if the stack had overflowed at the last step.
      vi.spyOn(calls, 'push').mockImplementationOnce(() => expect.unreachable());
      expect(() => prepared(pattern('lcg', 20), 'hex')).toThrow();
      expect(algorithm(key, message)).toEqual(expected);
    }
  },
);
