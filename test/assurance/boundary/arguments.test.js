// The addon without the TypeScript in front of it.
import { algorithms, decbrwhash, wegmanCarter } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import { loadAddon } from '../../support/process.js';
import { KEY_SIZE, REQUEST_AT, SLOT_SIZE, WINDOW_SIZE, writeRequest } from '../../support/slot.js';

const addon = loadAddon();

/** More bytes than any state needs. */
const ROOMY = 2 ** 15;
const ZEROS = Buffer.alloc(SLOT_SIZE);
const isZero = (bytes) => ZEROS.subarray(0, bytes.length).equals(bytes);

/** To the addon, a detached array is an empty one. */
const tooShort = (size) => [new Uint8Array(size - 1), detached(new Uint8Array(size))];
const NO_ARRAYS = [undefined, 1, 'text', {}, new ArrayBuffer(8)];
const NO_BUFFERS = [undefined, 1, 'text', {}, new Uint8Array(8)];

test('bind refuses what it does not know', () => {
  const names = ['md5', 'ma', 'macs', 'wegmanCarter(mac)', 'wegmanCarter(hash2l128', ''];
  for (const args of [[], [1, 2], ['native-quantum', 'mac']]) {
    expect(() => addon.bind(...args)).toThrow(TypeError);
  }
  for (const name of names) expect(() => addon.bind('native-portable', name)).toThrow(TypeError);
  expect(() => addon.bind('native-avx2', 'mac', 'avx2')).toThrow(TypeError);
});

const extremes = [2, 16].map((streams) => decbrwhash({ prime: 1271, streams }));
const masked = [algorithms.decbrwhash1305, algorithms.vechash2l256].map(wegmanCarter);
const slot = new ArrayBuffer(SLOT_SIZE);

for (const backend of addon.backends()) {
  const all = [...Object.values(algorithms), ...extremes, ...masked];
  describe.each(all.map((each) => [each.name, each]))(`%s on ${backend}`, (name, algorithm) => {
    const binding = addon.bind(backend, name);
    const { preparedSize, minStateSize } = binding;
    const { outputLength } = algorithm;
    const key = pattern('lcg', algorithm.keyLength);
    const message = pattern('lcg', 100);
    const newState = () => new Uint8Array(minStateSize);

    /** The arguments of each call that takes a key, after the slot and the prepared key. */
    const KEYED = {
      hashWindow: () => [],
      hashArray: () => [message],
      hashBuffer: () => [message.buffer, 4, 96],
      start: () => [newState()],
      ...(algorithm.batch && { batch: () => [2] }),
      ...(preparedSize > 0 && { prepare: () => [new ArrayBuffer(preparedSize)] }),
    };
    const good = { key, length: 100, lengths: [60, 40] };
    const keyed =
      (method, request = {}, ...rest) =>
      () => {
        new Uint8Array(slot).fill(0);
        const asked = { ...good, ...(method !== 'batch' && { lengths: [] }), ...request };
        const args = rest.length > 0 ? rest : KEYED[method]();
        return binding[method](writeRequest(asked, slot), request.prepared, ...args);
      };

    test.each(Object.keys(KEYED))('%s checks its slot and its key', (method) => {
      keyed(method)();
      // All but the digests is wiped.
      expect(isZero(new Uint8Array(slot, 2 * outputLength))).toBe(true);

      const inSlot = (bad) => () => binding[method](bad, undefined, ...KEYED[method]());
      for (const bad of NO_BUFFERS) expect(inSlot(bad)).toThrow(TypeError);
      for (const bad of [new ArrayBuffer(SLOT_SIZE - 1), detached(new ArrayBuffer(SLOT_SIZE))]) {
        expect(inSlot(bad)).toThrow(RangeError);
      }

      const lengths = name.startsWith('hmac') ? [0] : [key.length + 1, key.length - 1];
      for (const keyLength of [...lengths, KEY_SIZE + 1, 2 ** 32 - 1]) {
        expect(keyed(method, { keyLength })).toThrow(RangeError);
      }

      const under = (prepared) => keyed(method, { key: undefined, prepared });
      for (const bad of [...NO_BUFFERS, new SharedArrayBuffer(preparedSize)]) {
        expect(under(bad)).toThrow(/prepared must (be an ArrayBuffer|not be shared)/);
      }
      expect(under(new ArrayBuffer(preparedSize + 1))).toThrow(RangeError);
      const right = under(pattern('lcg', preparedSize).buffer);
      if (preparedSize > 0 && method !== 'prepare') right();
      else expect(right).toThrow('no such call');
    });

    test('each form of message is checked, and a refusal wipes the key', () => {
      const refused = (Type, method, request, ...rest) => {
        expect(keyed(method, request, ...rest)).toThrow(Type);
        expect(isZero(new Uint8Array(slot))).toBe(true);
      };
      refused(RangeError, 'hashWindow', { length: WINDOW_SIZE + 1 });
      for (const bad of NO_ARRAYS) refused(TypeError, 'hashArray', {}, bad);
      const { buffer } = message;
      for (const bad of NO_BUFFERS) refused(TypeError, 'hashBuffer', {}, bad, 0, 0);
      refused(TypeError, 'hashBuffer', {}, buffer, {}, 6);
      for (const bad of [101, -1, 2 ** 32, 2 ** 64]) {
        refused(RangeError, 'hashBuffer', {}, buffer, bad, 0);
        refused(RangeError, 'hashBuffer', {}, buffer, 4, bad - 4);
      }
    });

    test('batch and prepare check their other arguments, or are refused', () => {
      if (algorithm.batch) {
        expect(keyed('batch', {}, 'text')).toThrow(TypeError);
        for (const count of [1025, -1]) expect(keyed('batch', {}, count)).toThrow(RangeError);
        for (const request of [{ lengths: [2 ** 32 - 1, 2] }, { length: WINDOW_SIZE + 1 }]) {
          expect(keyed('batch', request)).toThrow(RangeError);
        }
      } else {
        expect(keyed('batch', {}, 2)).toThrow('no such call');
      }
      for (const bad of NO_BUFFERS) expect(keyed('prepare', {}, bad)).toThrow(TypeError);
      expect(keyed('prepare', {}, new ArrayBuffer(preparedSize + 1))).toThrow(RangeError);
    });

    const output = () => new Uint8Array(outputLength);
    test.each(
      Object.entries({
        start: (state) => keyed('start', {}, state)(),
        updateArray: (state) => binding.updateArray(slot, state, message),
        updateWindow: (state) => binding.updateWindow(writeRequest({ length: 4 }, slot), state),
        finish: (state) => binding.finish(state, 0, output()),
        ...(name.includes('vec') && { next: (state) => binding.next(state) }),
      }),
    )('%s checks its state', (method, call) => {
      call(newState());
      for (const bad of NO_ARRAYS) expect(() => call(bad)).toThrow(TypeError);
      for (const bad of tooShort(minStateSize)) {
        if (method.startsWith('update')) expect(call(bad)).toBe(minStateSize);
        else expect(() => call(bad)).toThrow('state is too short');
      }
      expect(() => call(new Uint8Array(minStateSize + 1).subarray(1))).toThrow('not aligned');
      const shared = new Uint8Array(new SharedArrayBuffer(minStateSize));
      expect(() => call(shared)).toThrow('must not be shared');
    });

    test('an update that is refused changes nothing', () => {
      const state = newState();
      new Uint8Array(slot).fill(0);
      for (const bad of NO_ARRAYS) {
        expect(() => binding.updateArray(slot, state, bad)).toThrow(TypeError);
      }
      new Uint32Array(slot, REQUEST_AT)[2] = WINDOW_SIZE + 1;
      expect(() => binding.updateWindow(slot, state)).toThrow(RangeError);
      expect(() => binding.updateWindow(undefined, state)).toThrow(TypeError);
      expect([isZero(state), isZero(new Uint8Array(slot))]).toEqual([true, true]);
    });

    test('finish and next check their other arguments', () => {
      const finish = (spareBits, digest) => () => binding.finish(newState(), spareBits, digest);
      const takesBits = /^(dec|brw|polyhash)/.test(name);
      for (let spare = 1; spare < 8; spare++) {
        if (takesBits) finish(spare, output())();
        else expect(finish(spare, output())).toThrow('no such call');
      }
      expect(finish('1', output())).toThrow(TypeError);
      for (const spare of [8, -1]) expect(finish(spare, output())).toThrow(RangeError);
      for (const bad of NO_ARRAYS) expect(finish(0, bad)).toThrow(TypeError);
      for (const bad of [...tooShort(outputLength), message]) {
        expect(finish(0, bad)).toThrow('output has the wrong length');
      }
      if (!/vec|Fields/.test(name)) expect(() => binding.next(newState())).toThrow('no such call');
    });

    test('a state of arbitrary bytes stays within its array', () => {
      const memory = new Uint8Array(4 * ROOMY);
      const allowing = (words, action) => {
        try {
          action();
        } catch (error) {
          expect(error.message).toMatch(words);
        }
      };
      for (let seed = 0; seed < 200; seed++) {
        const state = memory.subarray(ROOMY, 2 * ROOMY);
        state.set(pattern(seed === 0 ? 'ones' : 'lcg', ROOMY, seed));

        // The shortest array is either refused, or enough.
        const cut = memory.subarray(3 * ROOMY, 3 * ROOMY + minStateSize);
        cut.set(state.subarray(0, minStateSize));
        allowing(seed === 0 ? /too short|past 2\^53/ : /too short/, () => {
          binding.updateArray(slot, cut, pattern('ones', 5000));
          binding.finish(cut, 0, output());
        });
        cut.fill(0);

        // All ones is the longest message, to which nothing can be added.
        const update = () => binding.updateArray(slot, state, pattern('ones', 1 + 50 * seed));
        if (seed === 0) expect(update).toThrow('past 2^53 - 1 bytes');
        else expect(update()).toBe(ROOMY);
        if (name.includes('vec')) allowing(/part 256/, () => binding.next(state));
        binding.finish(state, 0, output());
        if (preparedSize > 0) {
          const { buffer } = pattern(seed === 1 ? 'zeros' : 'lcg', preparedSize, seed);
          if (seed === 1 && name.startsWith('mac')) {
            expect(() => binding.start(writeRequest({}, slot), buffer, state)).toThrow('all zeros');
            new Uint8Array(buffer)[0] = 1;
          }
          binding.hashArray(writeRequest({}, slot), buffer, pattern('ones', 50 * seed));
          binding.start(writeRequest({}, slot), buffer, state);
        }
        state.fill(0);
        expect(isZero(memory)).toBe(true);
      }
    });

    test('the size that update asks for is enough, and finish wipes all of it', () => {
      for (const length of [0, 1, 192, 193, 255, 256, 449, 1000, 1023, 100_000]) {
        const data = pattern('ones', length);
        const memory = new Uint8Array(ROOMY);
        let state = memory.subarray(0, minStateSize);
        keyed('start', {}, state)();
        const needed = binding.updateArray(slot, state, data);
        if (needed > state.length) {
          state = memory.subarray(0, needed);
          expect(binding.updateArray(slot, state, data)).toBe(needed);
        }
        expect([isZero(state), isZero(memory.subarray(state.length))]).toEqual([false, true]);
        binding.finish(state, 0, output());
        expect(isZero(memory)).toBe(true);
      }
    });
  });
}
