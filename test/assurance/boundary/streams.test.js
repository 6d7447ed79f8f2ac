// The streams, given arrays that lie, and memory that other code changes between their steps.
import { VerificationError } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern } from '../../support/bytes.js';
import { drained, gives, inHex, joined, through } from '../../support/signed.js';
import { ENCRYPTED, KINDS } from '../../support/stream-kinds.js';

const key = pattern('lcg', 32);
const data = pattern('lcg', 200_000);

function lying(bytes) {
  const lies = { length: 3, byteLength: 2 ** 30, byteOffset: 9, buffer: new ArrayBuffer(1) };
  const members = Object.entries(lies).map(([name, value]) => [name, { value }]);
  return Object.defineProperties(bytes.slice(), Object.fromEntries(members));
}

function shared(bytes) {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length + 3), 3);
  copy.set(bytes);
  return copy;
}

describe.each(KINDS)('$name streams', ({ write, read, open, headerFor, partsOf }) => {
  const stream = joined(partsOf(key, headerFor(70_000), data, 'c'));
  const context = Uint8Array.of(99);

  test.each([lying, shared])('a key, a context and pieces that are $name', async (wrap) => {
    const options = { context: wrap(context) };
    const { bytes } = await through(write(wrap(key), options), [wrap(data)]);
    expect(hex(bytes)).toBe(hex(joined(partsOf(key, bytes.slice(0, 44), data, 'c'))));
    expect(inHex(await through(read(wrap(key), options), [wrap(stream)]))).toEqual(gives(data));
    const file = { size: stream.length, read: async (...range) => wrap(stream.slice(...range)) };
    const opened = await open(wrap(key), file, options);
    expect(inHex(await drained(opened.read()))).toEqual(gives(data));
  });

  test('a piece that changes in mid-write gives only authentic chunks', async () => {
    const piece = shared(stream);
    const { readable, writable } = read(key, { context });
    const writer = writable.getWriter();
    const writing = Promise.all([writer.write(piece), writer.close()]).catch((error) => error);
    const reader = readable.getReader();
    const { value } = await reader.read();
    piece.fill(7);
    reader.releaseLock();
    const all = joined([value, (await drained(readable)).bytes]);
    expect(await writing).toBeInstanceOf(VerificationError);
    expect(hex(all)).toBe(hex(data.subarray(0, all.length)));
  });

  test('a key that an option detaches is refused, and never read as zeros', () => {
    for (const make of [write, read]) {
      const own = key.slice();
      const options = Object.defineProperty({}, 'context', { get: () => detached(own) && 'c' });
      expect(() => make(own, options)).toThrow(/key .*detached/);
    }
    const own = key.slice();
    const options = Object.defineProperty({}, 'chunkSize', { get: () => own.fill(0) && 1024 });
    expect(() => write(own, options)).toThrow('key must not be all zeros');
  });
});

test('a key that a later element of the array wipes is not used as zeros', async () => {
  const zeros = joined(ENCRYPTED.partsOf(new Uint8Array(32), ENCRYPTED.headerFor(1024), data));
  const first = key.slice();
  const keys = Object.defineProperty([first], 1, { get: () => first.fill(0) && key });
  const reading = async () => (await through(ENCRYPTED.read(keys), [zeros])).error;
  expect(await reading().catch((error) => error)).toBeInstanceOf(Error);
});
