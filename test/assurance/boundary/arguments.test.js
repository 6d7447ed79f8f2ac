// The addon without the TypeScript in front of it.
import { algorithms, decbrwhash } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import { loadAddon } from '../../support/process.js';

const addon = loadAddon();

/** More bytes than any state needs. */
const ROOMY = 2 ** 15;
const isZero = (bytes) => !bytes.some(Boolean);

/** As in native/addon/slot.h. */
const WINDOW_SIZE = 65536;
const SLOT_SIZE = 3 * WINDOW_SIZE + 384;
const EMPTY_SLOT = Buffer.alloc(SLOT_SIZE);
const TOO_LONG = 'x'.repeat(WINDOW_SIZE + 1);

/** To the addon, a detached array is an empty one. */
const tooShort = (size) =>
  size > 0 ? [new Uint8Array(size - 1), detached(new Uint8Array(size))] : [];

test('bind refuses what it does not know', () => {
  for (const args of [[], [1, 2], ['native-portable', 'md5'], ['native-quantum', 'mac']]) {
    expect(() => addon.bind(...args)).toThrow(TypeError);
  }
});

const extremes = [2, 16].map((streams) => decbrwhash({ prime: 1271, streams }));
const all = Object.fromEntries(
  [...Object.values(algorithms), ...extremes].map((algorithm) => [algorithm.name, algorithm]),
);

for (const backend of addon.backends()) {
  describe.each(Object.keys(all))(`%s on ${backend}`, (name) => {
    const binding = addon.bind(backend, name);
    const sizes = {
      key: binding.keyLength,
      digest: all[name].outputLength,
      prepared: binding.preparedSize,
      state: binding.minStateSize,
      message: 100,
    };
    const fresh = (parameter) => new Uint8Array(sizes[parameter]);

    const methods = [
      ['prepare', ['prepared', 'key']],
      ['start', ['state', 'key']],
      ['startPrepared', ['state', 'prepared']],
      ['next', ['state']],
      ['finish', ['state', 'digest']],
    ].filter(([method]) => method in binding);

    test.each(methods)('%s checks every argument', (method, parameters) => {
      binding[method](...parameters.map(fresh));
      expect(() => binding[method]()).toThrow(TypeError);
      for (const [index, parameter] of parameters.entries()) {
        const size = sizes[parameter];
        const call = (bad) => () => binding[method](...parameters.map(fresh).with(index, bad));
        for (const bad of [
          undefined,
          1,
          'text',
          {},
          new ArrayBuffer(size),
          new Uint16Array(size),
        ]) {
          expect(call(bad)).toThrow(TypeError);
        }
        for (const bad of [
          ...tooShort(size),
          ...(parameter === 'state' ? [] : [new Uint8Array(size + 1)]),
        ]) {
          expect(call(bad)).toThrow(RangeError);
        }
        if (parameter === 'state' || parameter === 'prepared') {
          expect(call(new Uint8Array(size + 1).subarray(1))).toThrow('not aligned');
        }
      }
    });

    // Each of these has a form for a raw key and, where keys can be prepared, one for those.
    const forms = (method) =>
      [
        [method, 'key'],
        [`${method}Prepared`, 'prepared'],
      ].filter(([each]) => each in binding);

    test.each(['hash', 'hex', 'into'].flatMap(forms))('%s checks every argument', (method, key) => {
      const first = key === 'key' ? fresh(key) : fresh(key).buffer;
      const good = [first, new ArrayBuffer(SLOT_SIZE), null, fresh('digest'), 10];
      const call = (index, bad) => () => binding[method](...good.with(index, bad));
      expect(binding[method](...good)).toBeDefined();
      expect(() => binding[method]()).toThrow(TypeError);

      const arrays = {
        ...(method === 'into' && { 0: sizes[key] }),
        ...(method.startsWith('into') && { 3: sizes.digest }),
      };
      for (const [index, size] of Object.entries(arrays)) {
        for (const bad of [undefined, 1, 'text', {}, new ArrayBuffer(size)]) {
          expect(call(index, bad)).toThrow(TypeError);
        }
        for (const bad of [...tooShort(size), new Uint8Array(size + 1)]) {
          expect(call(index, bad)).toThrow(RangeError);
        }
      }
      const buffers = { ...(key === 'prepared' && { 0: sizes.prepared }), 1: SLOT_SIZE };
      for (const [index, size] of Object.entries(buffers)) {
        for (const bad of [undefined, new Uint8Array(size), new SharedArrayBuffer(size)]) {
          expect(call(index, bad)).toThrow(TypeError);
        }
        for (const bad of [new ArrayBuffer(size + 1), detached(new ArrayBuffer(size))]) {
          expect(call(index, bad)).toThrow(RangeError);
        }
      }
      expect(call(4, '10')).toThrow(TypeError);
      expect(call(4, WINDOW_SIZE + 1)()).toBe(undefined);

      const range = (buffer, offset, length) =>
        binding[method](good[0], good[1], offset, good[3], -1 - length, buffer);
      const buffer = new ArrayBuffer(10);
      expect(range(buffer, 4, 6)).toBeDefined();
      expect(() => range(buffer, {}, 6)).toThrow(TypeError);
      expect(range(undefined, TOO_LONG, 0)).toBe(undefined);
      for (const bad of [undefined, 1, {}, new SharedArrayBuffer(10)]) {
        expect(range(bad, 0, 0)).toBe(undefined);
      }
      for (const bad of [7, 2 ** 32, 2 ** 64]) expect(range(buffer, 4, bad)).toBe(undefined);
      for (const bad of [11, -1, 2 ** 32, 2 ** 64]) expect(range(buffer, bad, 0)).toBe(undefined);
      // All but a digest is wiped.
      expect(Buffer.from(good[1], sizes.digest).equals(EMPTY_SLOT.subarray(sizes.digest))).toBe(
        true,
      );
    });

    test('update checks every argument', () => {
      const slot = new ArrayBuffer(SLOT_SIZE);
      const update =
        (...args) =>
        () =>
          binding.update(...args);
      const state = fresh('state');
      expect(update(state, 'lone \ud800', slot)()).toBe(undefined);
      expect(state).toEqual(fresh('state'));
      expect(update(state, 'text', slot)()).toBe(state);
      expect(update(fresh('state'), 'text')).toThrow(TypeError);
      for (const bad of [undefined, 'text', new Uint16Array(sizes.state)]) {
        expect(update(bad, fresh('message'))).toThrow(TypeError);
      }
      for (const bad of [...tooShort(sizes.state), new Uint8Array(sizes.state + 1).subarray(1)]) {
        expect(update(bad, fresh('message'))).toThrow(RangeError);
      }
      for (const bad of [undefined, {}, TOO_LONG]) {
        expect(update(fresh('state'), bad, slot)).toThrow(RangeError);
      }
      expect(Buffer.from(slot).equals(EMPTY_SLOT)).toBe(true);
    });

    test.each(forms('batch'))('%s checks every argument', (method, key) => {
      const lengths = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
      const good = [
        fresh(key),
        fresh('message'),
        lengths(60, 40),
        2,
        new Uint8Array(2 * sizes.digest),
      ];
      const call = (index, bad) => () => binding[method](...good.with(index, bad));
      binding[method](...good);
      for (const index of good.keys()) expect(call(index, 'text')).toThrow(TypeError);
      for (const [index, bad] of [
        [0, new Uint8Array(sizes[key] + 1)],
        [1, new Uint8Array(99)],
        [2, lengths(60)],
        [2, lengths(2 ** 32 - 1, 2)],
        [3, 3],
        [3, -1],
        [4, fresh('digest')],
      ]) {
        expect(call(index, bad)).toThrow(RangeError);
      }

      // Digests that overwrite the lengths change nothing.
      const shared = new Uint8Array(good[4].length);
      shared.set(good[2]);
      binding[method](...good.with(2, shared).with(4, shared));
      expect(shared).toEqual(good[4]);
    });

    if (binding.finishBits) {
      test('finishBits checks every argument', () => {
        const call =
          (...args) =>
          () =>
            binding.finishBits(...args);
        for (let spare = 0; spare < 8; spare++) call(fresh('state'), spare, fresh('digest'))();
        expect(call(fresh('state'), '1', fresh('digest'))).toThrow(TypeError);
        for (const spare of [8, -1]) {
          expect(call(fresh('state'), spare, fresh('digest'))).toThrow(RangeError);
        }
        expect(call(fresh('digest'), 1, fresh('digest'))).toThrow('state is too short');
        expect(call(fresh('state'), 1, fresh('message'))).toThrow('digest has the wrong length');
      });
    }

    test('a state may not be shared between threads', () => {
      const state = new Uint8Array(new SharedArrayBuffer(sizes.state));
      expect(() => binding.update(state, fresh('message'))).toThrow('must not be shared');
    });

    test('a state of arbitrary bytes stays within its array', () => {
      const memory = new Uint8Array(4 * ROOMY);
      for (let seed = 0; seed < 200; seed++) {
        const state = memory.subarray(ROOMY, 2 * ROOMY);
        state.set(pattern(seed === 0 ? 'ones' : 'lcg', ROOMY, seed));

        // The shortest array is either refused, or enough.
        const cut = memory.subarray(3 * ROOMY, 3 * ROOMY + sizes.state);
        cut.set(state.subarray(0, sizes.state));
        try {
          binding.update(cut, pattern('ones', 5000));
          binding.finish(cut, fresh('digest'));
        } catch (error) {
          expect(error.message).toContain('too short');
        }
        cut.fill(0);

        // All ones is the longest message, to which nothing can be added.
        expect(binding.update(state, pattern('ones', 1 + 50 * seed))).toBe(seed === 0 ? -1 : state);
        binding.next?.(state);
        binding.finish(state, fresh('digest'));
        if (binding.prepare) {
          const prepared = pattern(seed === 1 ? 'zeros' : 'lcg', sizes.prepared, seed);
          binding.intoPrepared(
            prepared.buffer,
            undefined,
            pattern('ones', 50 * seed),
            fresh('digest'),
          );
          binding.startPrepared(state, prepared);
        }
        state.fill(0);
        expect(isZero(memory)).toBe(true);
      }
    });

    test('the size that update asks for is enough, and finish wipes all of it', () => {
      for (const length of [0, 1, 192, 193, 255, 256, 449, 1000, 1023, 100_000]) {
        const message = pattern('ones', length);
        const memory = new Uint8Array(ROOMY);
        let state = memory.subarray(0, sizes.state);
        binding.start(state, pattern('lcg', sizes.key));
        const needed = binding.update(state, message);
        if (needed !== state) {
          state = memory.subarray(0, needed);
          expect(binding.update(state, message)).toBe(state);
        }
        expect([isZero(state), isZero(memory.subarray(state.length))]).toEqual([false, true]);
        binding.finish(state, fresh('digest'));
        expect(isZero(memory)).toBe(true);
      }
    });
  });
}
