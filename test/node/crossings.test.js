// Watches the calls from the TypeScript into the addon.
import { describe, expect, test } from 'vitest';
import { pattern } from '../support/bytes.js';
import { watchAddon } from '../support/process.js';
import { overBytes } from '../support/shapes.js';

describe.each(['mac', 'highwayhash256', 'siphash24', 'vechash2l128', 'hmacSha512'])(
  '%s',
  (name) => {
    test('a batch of 1,000 short arrays and strings crosses once', () => {
      const { brwhash, calls } = watchAddon('native-portable');
      const messages = Array.from({ length: 1000 }, (_, i) =>
        i < 500 ? pattern('lcg', 32, i) : `${i}`.padEnd(32, i === 900 ? 'é' : '.'),
      );
      overBytes(brwhash[name]).batch(brwhash[name].generateKey(), messages, 'hex');
      expect(calls.length).toBe(1);
    });

    test('a call with a given array crosses once', () => {
      const { brwhash, calls } = watchAddon('native-portable');
      const algorithm = overBytes(brwhash[name]);
      const key = algorithm.generateKey();
      const prepared = algorithm.withKey(key);
      for (const call of [(...rest) => algorithm(key, ...rest), prepared]) {
        calls.length = 0;
        call(pattern('lcg', 32), new Uint8Array(algorithm.outputLength));
        expect(calls.length).toBe(1);
      }
    });

    test('the memory that it lends to the addon is zero afterwards', () => {
      const { brwhash, calls } = watchAddon('native-portable');
      const algorithm = overBytes(brwhash[name]);
      const key = algorithm.generateKey();
      const message = pattern('lcg', 100);
      const texts = ['short', 'é', 'long'.repeat(30), '€'.repeat(100), '€'.repeat(1000)];

      const isLengths = (args, index) => args.length === 5 && index === 2;
      const leftovers = () =>
        calls
          .flatMap((args) => args.filter((x, i) => typeof x === 'object' && !isLengths(args, i)))
          .filter((memory) => memory !== key && new Uint8Array(memory).some(Boolean));

      for (const use of [
        ...[message, ...texts].map((each) => () => algorithm(key, each)),
        ...[message, ...texts].map((each) => () => algorithm(key, each, 'hex')),
        () => expect(() => algorithm(key, 7)).toThrow(TypeError),
        () => algorithm.verify?.(key, message, 'wrong'),
        () => algorithm.batch(key, [message, ...texts]),
        () => expect(() => algorithm.batch(key, [message, ...texts, 7])).toThrow(TypeError),
        () => {
          const prepared = algorithm.withKey(key);
          prepared(message);
          prepared(message, 'hex');
          prepared.batch(texts, 'hex');
          prepared.destroy();
        },
      ]) {
        use();
        expect(calls.length).toBeGreaterThan(0);
        expect(leftovers()).toEqual([]);
      }
    });
  },
);
