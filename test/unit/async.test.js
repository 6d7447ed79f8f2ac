// `async` on the sources that every runtime has.

import { mac, sha256, siphash13, vechash2l128 } from 'brwhash';
import { describe, expect, test, vi } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { sample } from '../support/depth.js';
import { hosts } from '../support/hosts.js';
import { takesParts } from '../support/shapes.js';
import { cut, stalledStream, streamOf } from '../support/sources.js';

const MIB = 2 ** 20;
const key = pattern('lcg', 32);
const message = pattern('lcg', 200_001);
const long = pattern('lcg', 3 * MIB + 5);
const inHex = { output: 'hex' };

const SOURCES = {
  bytes: (bytes) => bytes,
  ArrayBuffer: (bytes) => bytes.slice().buffer,
  DataView: (bytes) => {
    const padded = new Uint8Array(bytes.length + 2);
    padded.set(bytes, 1);
    return new DataView(padded.buffer, 1, bytes.length);
  },
  Blob: (bytes) => new Blob(cut(bytes, 70_001)),
  File: (bytes) => new File([bytes], 'name'),
  ReadableStream: (bytes) => streamOf(cut(bytes, 70_001)),
  'byte stream': (bytes) => new Blob([bytes]).stream(),
  iterator: (bytes) => cut(bytes, 9999).values(),
  async *'async generator'(bytes) {
    yield new Uint8Array(0);
    yield* cut(bytes, 66_000);
  },
};

async function rejects(promise, Type, text) {
  await expect(promise).rejects.toBeInstanceOf(Type);
  await expect(promise).rejects.toThrow(text);
}

describe.each(sample(hosts, 2))('on $name', ({ algorithms }) => {
  test.each(Object.keys(algorithms))('%s gives the digest of one call', async (name) => {
    const algorithm = algorithms[name];
    const own = pattern('lcg', algorithm.keyLength);
    const whole = (value) => (takesParts(algorithm) ? ['head', value] : value);
    const prepared = algorithm.withKey?.(own);
    for (const bytes of [new Uint8Array(0), message]) {
      const expected = algorithm(own, whole(bytes), 'hex');
      for (const [type, make] of Object.entries(SOURCES)) {
        expect(await algorithm.async(own, whole(make(bytes)), inHex), type).toBe(expected);
      }
      if (prepared) expect(await prepared.async(whole(new Blob([bytes])), inHex)).toBe(expected);
    }
  });
});

test.each([MIB - 1, MIB, MIB + 1, 2 * MIB, long.length])('a Blob of %i bytes', async (length) => {
  const bytes = long.subarray(0, length);
  expect(await mac.async(key, new Blob(cut(bytes, 700_001)))).toEqual(mac(key, bytes));
});

test('text is its UTF-8, wherever the pieces end', async () => {
  for (const repeated of ['', 'a', '€', '😀', '\ud83d', '\ude00']) {
    for (const lead of ['', 'a']) {
      const text = lead + repeated.repeat(20_000);
      const onProgress = vi.fn();
      expect(await sha256.async(text, { onProgress })).toEqual(sha256(utf8(text)));
      expect(onProgress).toHaveBeenLastCalledWith(utf8(text).length, undefined);
    }
  }
  expect(await mac.async(key, ['hé', utf8('ll'), '', 'o'])).toEqual(mac(key, 'héllo'));
});

test('a source may reuse its buffer', async () => {
  function* reusing() {
    const buffer = new Uint8Array(100_000);
    for (const chunk of cut(long, buffer.length)) {
      buffer.set(chunk);
      yield buffer.subarray(0, chunk.length);
    }
  }
  expect(await mac.async(key, reusing())).toEqual(mac(key, long));
});

test('for vecHash2L an array holds the parts, and any other source is one part', async () => {
  const sign = vechash2l128.withKey(key.subarray(16));
  const onProgress = vi.fn();
  expect(await sign.async([])).toEqual(sign([]));
  expect(await sign.async(['', ''])).toEqual(sign(['', '']));
  expect(await sign.async(streamOf(['a', 'b']))).toEqual(sign(['ab']));
  expect(await sign.async([['a', 'b'], streamOf(['c']), 'd'])).toEqual(sign(['ab', 'c', 'd']));
  await sign.async([key, new Blob(['abc'])], { onProgress });
  expect(onProgress.mock.calls).toEqual([
    [32, 35],
    [35, 35],
  ]);
  await rejects(sign.async('text'), TypeError, 'source must be an array of parts');
  await rejects(sign.async(['a', 7]), TypeError, 'source[1] must be');
  await rejects(sign.async(Array(256).fill('')), RangeError, 'source.length');
  await expect(sign.async([], { signal: AbortSignal.abort(7) })).rejects.toBe(7);
});

test('the output takes each form', async () => {
  const fresh = await mac.async(key, 'hello', {});
  expect([fresh, fresh.buffer.byteLength]).toEqual([mac(key, 'hello'), 16]);
  for (const output of ['base64', 'base64url']) {
    expect(await mac.async(key, 'hello', { output })).toBe(mac(key, 'hello', output));
  }
  const output = new Uint8Array(16);
  expect(await mac.async(key, 'hello', { output })).toBe(output);
  expect(output).toEqual(fresh);

  const pending = mac.async(key, 'hello', { output });
  detached(output);
  await rejects(pending, TypeError, 'output is detached');
});

test('the key is copied at once, and a prepared one may then be destroyed', async () => {
  const [own, sign] = [key.slice(), mac.withKey(key)];
  const pending = [mac.async(own, message), sign.async(message)];
  own.fill(0);
  sign.destroy();
  expect(await Promise.all(pending)).toEqual([mac(key, message), mac(key, message)]);
  await rejects(sign.async(message), Error, 'destroyed');
});

test.each(hosts)('hashes may overlap on $name, and call the package', async ({ algorithms }) => {
  const jobs = Object.values(algorithms)
    .filter((algorithm) => !takesParts(algorithm))
    .flatMap((algorithm) =>
      [1, 2].map(async (seed) => {
        const own = pattern('lcg', algorithm.keyLength, seed);
        const other = () => void algorithm(algorithm.generateKey?.(), 'another');
        const text = `${seed}é`.repeat(30_000);
        const options = Object.defineProperty({ onProgress: other }, 'signal', { get: other });
        const tag = await algorithm.async(own, [text, message], options);
        expect(tag).toEqual(algorithm.create(own).update(text).update(message).digest());
      }),
    );
  await Promise.all(jobs);
});

test.each([
  ['bytes', long.length],
  ['Blob', long.length],
  ['ReadableStream', undefined],
  ['iterator', undefined],
])('progress through %s rises to the length', async (type, total) => {
  const calls = [];
  await mac.async(key, SOURCES[type](long), { onProgress: (...args) => calls.push(args) });
  expect(calls.length).toBeGreaterThan(1);
  expect(calls.at(-1)).toEqual([long.length, total]);
  for (const [i, call] of calls.entries()) {
    expect(call[0]).toBeGreaterThan(calls[i - 1]?.[0] ?? 0);
    expect(call[1]).toBe(total);
  }
});

test('an empty source reports once', async () => {
  const onProgress = vi.fn();
  await mac.async(key, new Blob([]), { onProgress });
  expect(onProgress.mock.calls).toEqual([[0, 0]]);
});

describe('the event loop', () => {
  // A timer aborts each of these, which never end and never wait for anything.
  test.each([
    ['bytes', message],
    ['text', 'text'],
    ['nothing', ''],
  ])('turns during endless chunks of %s', async (_, chunk) => {
    const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: chunk }) }) };
    const pending = mac.async(key, endless, { signal: AbortSignal.timeout(20) });
    await expect(pending).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test('turns during a run of short hashes', async () => {
    const signal = AbortSignal.timeout(20);
    const run = async () => {
      for (;;) await mac.async(key, 'short', { signal });
    };
    await expect(run()).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test.each([
    ['runs', 1, 2],
    ['stands still', 0, 257],
  ])('turns inside one buffer when the clock %s', async (_, step, most) => {
    // By this clock, each piece takes `step` milliseconds. A turn empties the queue of microtasks.
    let [pieces, inTurn, longest] = [0, 0, 0];
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => step * pieces);
    const onProgress = () => {
      pieces++;
      longest = Math.max(longest, ++inTurn);
      queueMicrotask(() => {
        inTurn = 0;
      });
    };
    await siphash13
      .async(key.subarray(16), new Uint8Array(40 * MIB), { onProgress })
      .finally(() => clock.mockRestore());
    expect(pieces).toBeGreaterThan(2 * most);
    expect(longest).toBeLessThanOrEqual(most);
  });
});

describe('a hash that fails', () => {
  const reason = new Error('the reason');

  test('by an earlier abort cancels its stream', async () => {
    const { stream, cancel } = stalledStream();
    await expect(mac.async(key, stream, { signal: AbortSignal.abort(reason) })).rejects.toBe(
      reason,
    );
    expect([cancel.mock.calls, stream.locked]).toEqual([[[reason]], false]);
  });

  test('by an abort does not wait for a stalled source', async () => {
    const { stream, cancel } = stalledStream();
    async function* stalled() {
      yield 'first';
      await new Promise(() => {});
    }
    for (const source of [stream, stalled()]) {
      const pending = mac.async(key, source, { signal: AbortSignal.timeout(20) });
      await expect(pending).rejects.toMatchObject({ name: 'TimeoutError' });
    }
    expect([cancel.mock.calls.length, stream.locked]).toEqual([1, false]);
  });

  test.each([1, long.length])('by an abort at %i bytes goes no further', async (limit) => {
    for (const make of Object.values(SOURCES)) {
      const controller = new AbortController();
      const output = new Uint8Array(16);
      let late = 0;
      const onProgress = (done) => {
        late += controller.signal.aborted;
        if (done >= limit) controller.abort(reason);
      };
      const options = { output, onProgress, signal: controller.signal };
      await expect(mac.async(key, make(long), options)).rejects.toBe(reason);
      expect([late, hex(output)]).toEqual([0, '00'.repeat(16)]);
    }
  });

  test('by its source gives that error, and releases the other parts', async () => {
    const failing = new ReadableStream({ pull: (controller) => controller.error(reason) });
    const { stream, cancel } = stalledStream();
    await expect(vechash2l128.async(key.subarray(16), [failing, stream])).rejects.toBe(reason);
    expect([failing.locked, stream.locked, cancel.mock.calls]).toEqual([false, false, [[reason]]]);
  });

  test.each([
    ['a bad chunk', 7, undefined, 'a chunk of source must be a string'],
    ['a detached chunk', detached(new Uint8Array(1)), undefined, 'a chunk of source is detached'],
    ['its callback', 'second', () => expect.unreachable('in the callback'), 'in the callback'],
  ])('by %s ends its generator, whose own error is dropped', async (_, chunk, onProgress, text) => {
    const cleanUp = vi.fn().mockRejectedValue(new Error('hidden'));
    async function* source() {
      try {
        yield* ['first', chunk, 'last'];
      } finally {
        await cleanUp();
      }
    }
    await expect(mac.async(key, source(), { onProgress })).rejects.toThrow(text);
    expect(cleanUp).toHaveBeenCalledOnce();
  });

  describe.each([
    ['transferred', (buffer) => detached(buffer)],
    ['shrunk by a byte', (buffer) => buffer.resize(MIB - 1)],
    ['shrunk to nothing', (buffer) => buffer.resize(0)],
  ])('by a buffer that is %s', (_, spoil) => {
    test.each([
      ['itself', (buffer) => buffer],
      ['a view that tracks it', (buffer) => new Uint8Array(buffer)],
      ['a fixed view', (buffer) => new DataView(buffer, 8, MIB - 8)],
    ])('rejects, given %s', async (_, view) => {
      const [early, late, inChunk] = [0, 1, 2].map(
        () => new ArrayBuffer(MIB, { maxByteLength: MIB }),
      );
      const pending = mac.async(key, view(early));
      spoil(early);
      await rejects(pending, TypeError, 'mac: source was detached in mid-hash');
      for (const [buffer, source] of [
        [late, view(late)],
        [inChunk, [view(inChunk)]],
      ]) {
        const onProgress = vi.fn().mockImplementationOnce(() => spoil(buffer));
        await rejects(mac.async(key, source, { onProgress }), TypeError, 'detached in mid-hash');
      }
    });
  });
});

describe('a source that has been read from', () => {
  const readOnce = async (stream) => {
    const reader = stream.getReader();
    await reader.read();
    reader.releaseLock();
  };

  test.each([
    ['hashed', (stream) => mac.async(key, stream)],
    ['read in part', readOnce],
    ['piped', (stream) => stream.pipeTo(new WritableStream())],
    ['cancelled', (stream) => stream.cancel()],
  ])('is refused: a web stream that was %s', async (_, use) => {
    for (const stream of [new Response('body').body, streamOf(['a', 'b'])]) {
      await use(stream);
      await rejects(mac.async(key, stream), TypeError, 'mac: source has already been read');
    }
  });

  test("is refused: a polyfill's stream that says so", async () => {
    const polyfilled = (_disturbed) => ({
      _disturbed,
      getReader: () => streamOf(['a']).getReader(),
    });
    expect(await mac.async(key, polyfilled(false))).toEqual(mac(key, 'a'));
    await rejects(mac.async(key, polyfilled(true)), TypeError, 'already been read');
  });

  test('is refused: an iterator that was hashed, or is being hashed', async () => {
    for (const make of [SOURCES.iterator, SOURCES['async generator']]) {
      const source = make(message);
      const first = mac.async(key, source);
      await rejects(mac.async(key, source), TypeError, 'already been read');
      expect(await first).toEqual(mac(key, message));
      await rejects(mac.async(key, source), TypeError, 'already been read');

      const part = make(message);
      await rejects(vechash2l128.async(key.subarray(16), [part, part]), TypeError, 'source[1] has');
    }
  });

  test('serves again if it starts afresh', async () => {
    for (const source of [['a', 'b'], new Blob(['ab'])]) {
      for (const _ of [1, 2]) expect(await mac.async(key, source)).toEqual(mac(key, 'ab'));
    }
  });
});

describe('a Blob whose size is untrue', () => {
  const claiming = (size) => Object.defineProperty(new Blob([long]), 'size', { value: size });
  const withoutStream = (blob) => ({ size: blob.size, slice: (...range) => blob.slice(...range) });

  test.each([0, 1, MIB, long.length - 1])('is hashed whole if it claims %i bytes', async (size) => {
    for (const blob of [claiming(size), withoutStream(claiming(size))]) {
      expect(await mac.async(key, blob)).toEqual(mac(key, long));
    }
  });

  test.each([long.length + 1, 2 ** 32])('is refused if it claims %i bytes', async (size) => {
    for (const blob of [claiming(size), withoutStream(claiming(size))]) {
      await rejects(mac.async(key, blob), Error, `ended after ${long.length} of its ${size} bytes`);
    }
  });
});

test('it settles while the timers and the clock are stopped', async () => {
  vi.useFakeTimers();
  try {
    const bytes = new Uint8Array(40 * MIB);
    for (const source of ['short', bytes]) {
      expect(await siphash13.async(key.subarray(16), source)).toEqual(
        siphash13(key.subarray(16), source),
      );
    }
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(7) };
    await expect(mac.async(key, stalledStream().stream, options)).rejects.toBe(7);
    expect(vi.getTimerCount()).toBe(0);
  } finally {
    vi.useRealTimers();
  }
});

test('a buffer that grows is hashed at the length that it came with', async () => {
  const buffer = new ArrayBuffer(MIB, { maxByteLength: 2 * MIB });
  const tag = await mac.async(key, buffer, { onProgress: () => buffer.resize(2 * MIB) });
  expect(tag).toEqual(mac(key, new Uint8Array(MIB)));
});

test('a finished hash leaves no lock and no listener', async () => {
  const { signal } = new AbortController();
  const [add, remove] = ['add', 'remove'].map((verb) => vi.spyOn(signal, `${verb}EventListener`));
  const stream = streamOf(['a']);
  await mac.async(key, stream, { signal });
  expect(stream.locked).toBe(false);
  expect(add).toHaveBeenCalledOnce();
  expect(remove.mock.calls).toEqual(add.mock.calls);
});

test('a bad argument rejects, and leaves the source unread', async () => {
  const { hmacSha256 } = hosts[0].algorithms;
  const stream = streamOf(['kept']);
  await rejects(mac.async(key.subarray(1), stream), RangeError, 'key must be 32 bytes');
  await rejects(hmacSha256.async(7, stream), TypeError, 'hmacSha256: key must be');
  await rejects(vechash2l128.async(key.subarray(16), [stream, null]), TypeError, 'source[1]');
  for (const [options, Type, text] of [
    ['hex', TypeError, 'options must be { output, signal, onProgress }, got a string'],
    [new Uint8Array(16), TypeError, 'options must be'],
    [null, TypeError, 'options must be'],
    [{ output: 'utf8' }, TypeError, 'output must be'],
    [{ output: new Uint8Array(15) }, RangeError, 'output must be 16 bytes'],
    [{ signal: new AbortController() }, TypeError, 'signal must be an AbortSignal'],
    [{ signal: null }, TypeError, 'signal must be an AbortSignal'],
    [{ onProgress: true }, TypeError, 'onProgress must be a function'],
    [{ tag: 'ab' }, TypeError, 'got the option tag (verifyAsync takes a tag'],
    [{ tag: undefined }, TypeError, 'got the option tag'],
    [{ encoding: 'hex' }, TypeError, 'got the option encoding'],
    [Object.create({ onprogress() {} }), TypeError, 'got the option onprogress'],
    [{ [hex(key)]: 1 }, TypeError, 'got another option'],
    [new AbortController().signal, TypeError, 'options must be'],
    [new ArrayBuffer(16), TypeError, 'options must be'],
  ]) {
    await rejects(mac.async(key, stream, options), Type, text);
  }
  expect(await mac.async(key, stream)).toEqual(mac(key, 'kept'));

  for (const source of [undefined, null, 7, {}, () => {}, Promise.resolve(''), new Response('')]) {
    await rejects(mac.async(key, source), TypeError, 'mac: source must be a string, bytes, a Blob');
  }
  await rejects(mac.async(key, detached(new ArrayBuffer(1))), TypeError, 'source is detached');
  await rejects(mac.async(key, new URL('data:,')), TypeError, 'source must be a file: URL');
  stream.getReader();
  await rejects(mac.async(key, stream), TypeError, 'source is locked');
  if (!globalThis.process?.dlopen) {
    await rejects(mac.async(key, new URL('file:///a')), TypeError, 'this runtime cannot read');
  }
});

test('progress is never reported before the call has returned', async () => {
  const onProgress = vi.fn();
  const pending = Object.values(SOURCES).map((make) =>
    mac.async(key, make(message), { onProgress }),
  );
  expect(onProgress).not.toHaveBeenCalled();
  await Promise.all(pending);
});
