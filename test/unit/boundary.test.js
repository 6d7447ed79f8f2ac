// The public API, against callers whose own code runs in the middle of a call, or tries to.

import * as brwhash from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern } from '../support/bytes.js';
import { sampleSubjects } from '../support/depth.js';
import { atTheBottom } from '../support/errors.js';
import { keyed, subjects } from '../support/subjects.js';

const MEMBERS = [
  ...['length', 'byteLength', 'byteOffset', 'buffer', 'constructor', 'set', 'fill', 'at'],
  ...['subarray', 'slice', 'valueOf', 'toString', Symbol.iterator, Symbol.toStringTag],
];

/** The same bytes in a view or buffer of each kind. Its members lie, and log that they were read. */
function liars(bytes, log) {
  const inside = () => {
    const around = new Uint8Array(bytes.length + 16).fill(0xa5);
    around.set(bytes, 8);
    return [around.buffer, 8, bytes.length];
  };
  const lying = (value, lie) => {
    const getter = (name) => [name, { get: () => [log.push(String(name)), lie][1] }];
    return Object.defineProperties(value, Object.fromEntries(MEMBERS.map(getter)));
  };
  return [0, bytes.length - 1, 2 ** 40].flatMap((lie) => {
    class Subclass extends Uint8Array {}
    lying(Subclass.prototype, lie);
    const views = [Uint8Array, Int8Array, DataView].map((Type) =>
      lying(new Type(...inside()), lie),
    );
    return [new Subclass(...inside()), ...views, lying(bytes.slice().buffer, lie)];
  });
}

const isPlainBytes = (value) => value instanceof Uint8Array;

/** Bytes whose buffer can shrink. */
function shrinkable(bytes) {
  const view = new Uint8Array(new ArrayBuffer(bytes.length, { maxByteLength: bytes.length }));
  view.set(bytes);
  return view;
}

const sampled = sampleSubjects(subjects);

describe.each(sampled.map((subject) => [subject.title, subject]))(
  '%s',
  (_, { algorithm, key, expected }) => {
    const message = pattern('lcg', 300);
    const right = expected(message);

    test('no member of a view is believed, or even read', async () => {
      const log = [];
      const check = (digest) => expect(digest).toBe(right);
      for (const length of [5, 300, 70_000]) {
        const bytes = pattern('lcg', length);
        const digest = algorithm(key, bytes, 'hex');
        for (const lying of liars(bytes, log)) {
          const digests = [
            algorithm(key, lying, 'hex'),
            hex(algorithm(key, lying)),
            hex(algorithm(key, lying, new Uint8Array(algorithm.outputLength))),
            algorithm.create(key).update(lying).digest('hex'),
            ...(algorithm.batch?.(key, [lying], 'hex') ?? []),
            ...(algorithm.bits ? [algorithm.bits(key, lying, 8 * length, 'hex')] : []),
          ];
          expect(new Set(digests)).toEqual(new Set([digest]));
        }
      }
      for (const lying of liars(key, log)) {
        check(algorithm(lying, message, 'hex'));
        check(hex(algorithm(lying, message, new Uint8Array(algorithm.outputLength))));
        check(algorithm.create(lying).update(message).digest('hex'));
        if (algorithm.withKey) check(algorithm.withKey(lying)(message, 'hex'));
      }
      for (const lying of liars(brwhash.fromHex(right), log)) {
        if (algorithm.verify) expect(algorithm.verify(key, message, lying)).toBe(true);
      }
      for (const fill of [
        (output) => algorithm(key, message, output),
        (output) => algorithm.create(key).update(message).digest(output),
        ...(algorithm.batch ? [(output) => algorithm.batch(key, [message], output)] : []),
      ]) {
        for (const output of liars(new Uint8Array(algorithm.outputLength), log).filter(
          isPlainBytes,
        )) {
          expect(fill(output) === output).toBe(true);
          check(hex(new Uint8Array(output)));
        }
      }
      expect(log).toEqual([]);
    });

    /** Calls in which `meddle` runs. Each hashes one message to an array. */
    const openings = (meddle) => {
      const proxied = (target, name) =>
        new Proxy(target, {
          get(_, asked) {
            if (asked === name) meddle();
            return target[asked];
          },
        });
      return {
        ...(algorithm.batch && {
          "an array's length": (k, m, out) => algorithm.batch(k, proxied([m], 'length'), out),
          "an array's element": (k, m, out) => algorithm.batch(k, proxied([m], '0'), out),
        }),
        // The tests' wrappers for parts and nonces leave `async` as it is.
        ...(!/vec|Fields|wegman/.test(algorithm.name) &&
          algorithm.async && {
            'the option output': (k, m, output) =>
              algorithm.async(k, m, proxied({ output }, 'output')),
            'the option signal': (k, m, output) =>
              algorithm.async(k, m, proxied({ output }, 'signal')),
            'an iterable': (k, m, output) =>
              algorithm.async(k, proxied([m], Symbol.iterator), { output }),
            onProgress: (k, m, output) => algorithm.async(k, m, { output, onProgress: meddle }),
          }),
      };
    };

    test('code that detaches, shrinks or re-enters gets an error, or the digest of what is left', async () => {
      const cut = message.subarray(0, 7);
      const reenter = () => {
        const other = keyed(algorithm, key.toReversed());
        return [
          other('x', 'base64'),
          other.create().update(cut).digest(),
          other.batch?.([cut], 'hex'),
        ];
      };
      const meddlings = [0, 1, 2].flatMap((i) => [
        (args) => args[i].length > 0 && detached(args[i]),
        (args) => args[i].length > 7 && args[i].buffer.resize(7),
      ]);

      for (const meddling of [...meddlings, reenter]) {
        let args;
        let meddled = false;
        const meddle = () => {
          if (!meddled) meddling(args);
          meddled = true;
        };
        for (const [opening, call] of Object.entries(openings(meddle))) {
          args = [key, message, new Uint8Array(algorithm.outputLength)].map(shrinkable);
          meddled = false;
          const outcome = await (async () => hex(await call(...args)))().catch((error) => error);
          expect(meddled, opening).toBe(true);
          if (typeof outcome === 'string') {
            // An HMAC's key may have any length, so what is left of one is a key too.
            const left =
              args[1].length === 7
                ? expected(cut)
                : algorithm.name.startsWith('hmac') &&
                  args[0].length === 7 &&
                  algorithm(key.slice(0, 7), message, 'hex');
            expect([right, left], opening).toContain(outcome);
          } else {
            expect(meddling, opening).not.toBe(reenter);
            expect(`${outcome}`, opening).toMatch(
              /^(Type|Range)Error: .*: .*(key|message|source|output)/,
            );
          }
          expect(algorithm(key, message, 'hex')).toBe(right);
        }
      }
    });

    // A program that hashes as it walks a deep structure runs out of stack inside a hash.
    test('a stack that overflows in the middle of a call spoils no result', () => {
      const other = pattern('lcg', algorithm.name.startsWith('hmac') ? 60 : key.length, 7);
      for (let round = 0; round < 12; round++) {
        const padding = Array(round);
        atTheBottom(() => algorithm(other, message, 'base64'), ...padding);
        expect(algorithm(key, message, 'hex')).toBe(right);

        const hasher = algorithm.create(key).update(message);
        const end = () => {
          try {
            return hasher.digest('hex');
          } catch (error) {
            if (error.message.includes('has finished')) return right;
            throw error;
          }
        };
        expect(atTheBottom(end, ...padding)).toBe(right);
      }
    });
  },
);

test('the options of decbrwhash are read once', () => {
  const answers = [3, 17];
  const options = {
    prime: 1305,
    get streams() {
      return answers.shift();
    },
  };
  expect(brwhash.decbrwhash(options).name).toBe('decbrwhash1305x3');
  expect(answers).toEqual([17]);
});
