// What signed and encrypted streams have in common.
import { fromHex, VerificationError } from 'brwhash';
import { chunks } from 'brwhash/chunks';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import {
  cutInto,
  drained,
  flipped,
  gives,
  inHex,
  joined,
  streamOf,
  through,
} from '../support/signed.js';
import { KINDS } from '../support/stream-kinds.js';

const S = 1024;
const key = pattern('lcg', 32);
const data = pattern('lcg', 3 * S + 100);

const failsAfter = (bytes) => ({ bytes: hex(bytes), error: expect.any(VerificationError) });
const idle = () => new Promise((resolve) => setTimeout(resolve, 20));

describe.each(KINDS)('$name streams', (kind) => {
  const { write, read, open, headerLength: H, headerFor, partsOf } = kind;
  const [header, A, B, C, D] = partsOf(key, headerFor(S), data);
  const stream = joined([header, A, B, C, D]);
  const verified = async (pieces, options) => inHex(await through(read(key, options), pieces));

  test.each(kind.vectors)('the vector of $length bytes, by every route', async (item) => {
    const [own, { context }] = [fromHex(item.key), item];
    const message = pattern(item.pattern, item.length);
    const parts = partsOf(own, fromHex(item.header), message, context);
    expect(parts.map((part, i) => hex(i === 0 ? part : part.slice(-16)))).toEqual([
      item.header,
      ...item.tags,
    ]);
    expect(inHex(await through(read(own, { context }), parts))).toEqual(gives(message));
    const file = await open(own, new Blob(parts), { context });
    expect([file.size, inHex(await drained(file.read()))]).toEqual([item.length, gives(message)]);
  });

  const lengths = [0, 1, S - 16, S - 1, S, S + 1, 2 * S, 2 * S + 15, 5 * S + 17];
  test.each(lengths)('%i bytes, in pieces of any size', async (length) => {
    const message = pattern('lcg', length);
    for (const size of [1, 7, H, S, S + 16, S + 17, 1e6]) {
      const writer = write(key, { chunkSize: S, context: 'é' });
      const { bytes } = await through(writer, [new Uint8Array(0), ...cutInto(message, size), '']);
      expect(hex(bytes)).toBe(hex(joined(partsOf(key, bytes.slice(0, H), message, 'é'))));
      const pieces = [...cutInto(bytes, size), new Uint8Array(0)];
      expect(await verified(pieces, { context: utf8('é') })).toEqual(gives(message));
    }
  });

  test('each stream has its own header, and chunks of 64 KiB by default', async () => {
    const [a, b] = [await through(write(key), []), await through(write(key), [])];
    expect(hex(a.bytes.slice(0, 12))).toBe(hex(headerFor(65_536).slice(0, 12)));
    expect(hex(a.bytes)).not.toBe(hex(b.bytes));
    for (const each of [write(key), read(key)]) {
      expect(each).toBeInstanceOf(TransformStream);
    }
  });

  test('a piece may be any bytes, or text that is cut anywhere', async () => {
    const long = `a${'🌲'.repeat(20_000)}`;
    const pieces = [
      long,
      'b\ud83c',
      '\udf32',
      utf8('cd').buffer,
      new DataView(utf8('efg').buffer, 1),
    ];
    const { bytes } = await through(write(key), pieces);
    expect(await verified([bytes.buffer])).toEqual(gives(utf8(`${long}b🌲cdfg`)));
  });

  test.each([
    [write, ['a\ud83c'], 'lone surrogate'],
    [write, ['a\ud83c', utf8('b'), '\udf32'], 'lone surrogate'],
    [write, ['\udf32b'], 'lone surrogate'],
    [write, [7], 'each piece must be a string or bytes, got a number'],
    [write, [detached(new Uint8Array(9))], 'each piece is detached'],
    [read, ['brwstrm1'], 'each piece must be bytes'],
  ])('a bad piece fails the stream: %#', async (make, pieces, text) => {
    const { error } = await through(make(key), pieces);
    expect([error.name, error.message]).toEqual(['TypeError', expect.stringContaining(text)]);
  });

  const [, , foreign] = partsOf(key, headerFor(S, 2), data);
  const whole = partsOf(key, header, data.slice(0, 2 * S));
  const emptyLast = kind.recordOf(key, header, '', 1, [], true);
  test.each([
    ['a changed chunk', [header, A, flipped(B, 5), C, D], 1],
    ['a changed tag', [header, A, flipped(B, S + 15), C, D], 1],
    ['a changed last chunk', [header, A, B, C, flipped(D, 0)], 3],
    ['a dropped chunk', [header, A, C, D], 1],
    ['a repeated chunk', [header, A, A, B, C, D], 1],
    ['reordered chunks', [header, B, A, C, D], 0],
    ['a foreign chunk', [header, A, foreign, C, D], 1],
    ['a byte after the end', [stream, Uint8Array.of(0)], 3],
    ['a byte after a full last chunk', [...whole, Uint8Array.of(0)], 1],
    ['a second stream', [stream, stream], 3],
    ['an empty last chunk after another', [header, A, emptyLast], 1],
    ['a wrong context', [stream], 0, { context: 'other' }],
  ])('%s fails, and only the chunks before it leave', async (_, pieces, count, options) => {
    const expected = failsAfter(data.slice(0, count * S));
    expect(await verified(pieces, options)).toEqual(expected);
    expect(await verified([joined(pieces)], options)).toEqual(expected);
    const result = open(key, new Blob(pieces), options).then((file) => drained(file.read()));
    expect((await result.catch((error) => ({ error }))).error).toBeInstanceOf(VerificationError);
  });

  test('a cut at any place fails, and so does any change to the header', async () => {
    const short = joined(partsOf(key, header, data.slice(0, S + 20)));
    const spoilt = [
      ...Array.from(short, (_, at) => short.slice(0, at)),
      ...Array.from(header, (_, at) => flipped(short, at)),
    ];
    for (const bytes of spoilt) {
      const count = bytes.length >= H + S + 16 && bytes.length < short.length ? S : 0;
      expect(await verified([bytes])).toEqual(failsAfter(data.slice(0, count)));
      await expect(open(key, new Blob([bytes]))).rejects.toThrow(VerificationError);
    }
  });

  test.each([0, S - 1, 2 ** 24 + 1, 2 ** 32 - 1])(
    'a header of size %i fails at once',
    async (size) => {
      const writer = read(key).writable.getWriter();
      const [authentic] = partsOf(key, headerFor(size), new Uint8Array(0));
      await expect(writer.write(authentic)).rejects.toThrow(VerificationError);
    },
  );

  test('what leaves is a copy, and the key may be wiped once the stream exists', async () => {
    const [own, piece] = [key.slice(), stream.slice()];
    const reader = streamOf([piece]).pipeThrough(read(own)).getReader();
    own.fill(0);
    const { value } = await reader.read();
    await idle();
    piece.fill(0);
    expect(hex(new Uint8Array(value.buffer))).toBe(hex(data.slice(0, S)));
    expect(hex((await reader.read()).value)).toBe(hex(data.slice(S, 2 * S)));
    await expect(reader.read()).rejects.toThrow(VerificationError);
  });

  describe.each([
    ['its writer', () => write(key, { chunkSize: S }), data],
    ['its reader', () => read(key), stream],
  ])('%s', (_, make, input) => {
    async function started(piece = input) {
      const { readable, writable } = make();
      const [reader, writer] = [readable.getReader(), writable.getWriter()];
      const writing = writer.write(piece).catch((error) => error);
      await reader.read();
      return { reader, writer, writing };
    }

    test('waits for its reader within one piece, and a cancel reaches its writer', async () => {
      const { reader, writing } = await started();
      expect(await Promise.race([writing, idle().then(() => 'waits')])).toBe('waits');
      await reader.cancel('enough');
      expect(await writing).toBe('enough');
    });

    test('an abort does not wait for its reader', async () => {
      const { reader, writer, writing } = await started();
      await writer.abort('enough');
      expect([await writing, await reader.read().catch((error) => error)]).toEqual([
        'enough',
        'enough',
      ]);
    });

    test('a piece that is detached in mid-write is an error, and not a shorter piece', async () => {
      const piece = input.slice();
      const { reader, writing } = await started(piece);
      detached(piece);
      await Promise.allSettled([reader.read(), reader.read()]);
      expect((await writing).message).toContain('a piece was detached');
    });

    test("a source's error is the stream's", async () => {
      const broken = new ReadableStream({ pull: (controller) => controller.error('gone') });
      expect((await drained(broken.pipeThrough(make()))).error).toBe('gone');
    });

    test('cannot be transferred, which would leave its work behind', () => {
      const made = make();
      expect(() => structuredClone(made, { transfer: [made] })).toThrow();
    });
  });
});

describe.each(KINDS)('random access to $name streams', (kind) => {
  const { open, headerLength: H, headerFor, partsOf } = kind;
  const [header, A, B, C, D] = partsOf(key, headerFor(S), data);
  const stream = joined([header, A, B, C, D]);

  function watched(bytes, answer = (part) => part) {
    const reads = [];
    const read = async (start, end) => {
      reads.push([start, end]);
      return answer(bytes.subarray(start, end), reads.length);
    };
    return { reads, file: { size: bytes.length, read } };
  }

  test('reads the header, the last chunk, and then only the chunks of a range', async () => {
    const { reads, file } = watched(stream);
    const opened = await open(key, file);
    const at = (index) => Math.min(H + index * (S + 16), stream.length);
    expect(reads.splice(0)).toEqual([
      [0, H],
      [at(3), at(4)],
    ]);
    const places = [0, 1, S - 1, S, S + 1, 3 * S, data.length - 1, data.length];
    for (const start of places) {
      for (const end of places.filter((each) => each >= start)) {
        expect(inHex(await drained(opened.read(start, end)))).toEqual(
          gives(data.slice(start, end)),
        );
        const needed = [at(Math.floor(start / S)), at(Math.ceil(end / S))];
        expect(reads.splice(0)).toEqual(start === end ? [] : [needed]);
      }
    }
  });

  test('reads a long range a little at a time, and no further than its reader', async () => {
    const long = pattern('lcg', 2 ** 21 + 5);
    const { reads, file } = watched(joined(partsOf(key, headerFor(5000), long)));
    const opened = await open(key, file);
    await opened.read().getReader().read();
    await idle();
    expect(reads).toHaveLength(3);
    expect(reads[2][1]).toBeLessThan(1.1 * 2 ** 20);
    expect(inHex(await drained(opened.read(3)))).toEqual(gives(long.slice(3)));
  });

  test('a changed chunk fails just the ranges that need it', async () => {
    const opened = await open(key, new Blob([header, A, flipped(B, 0), C, D]));
    expect(inHex(await drained(opened.read(5)))).toEqual(failsAfter(data.slice(5, S)));
    expect(inHex(await drained(opened.read(2 * S)))).toEqual(gives(data.slice(2 * S)));
  });

  test.each([
    ['short', (part) => part.subarray(1), 'must give'],
    ['empty', () => new Uint8Array(0), 'got 0'],
    ['long', () => stream, 'was the range ignored?'],
    ['of nothing', () => undefined, 'the result of file.read must be bytes'],
    ['that fails', () => Promise.reject(new Error('offline')), 'offline'],
  ])('a read %s is an error, and never the end', async (_, answer, text) => {
    for (const bad of [1, 2, 3]) {
      const { file } = watched(stream, (part, count) => (count === bad ? answer(part) : part));
      const result = open(key, file).then((opened) => drained(opened.read(0, 9)));
      expect((await result.catch((error) => ({ error }))).error.message).toContain(text);
    }
  });

  test('what leaves is a copy, and the key may be wiped at once', async () => {
    const [own, bytes] = [key.slice(), stream.slice()];
    const opening = open(own, watched(bytes).file);
    own.fill(0);
    const range = (await opening).read();
    const reader = range.getReader();
    await reader.read();
    bytes.fill(0);
    reader.releaseLock();
    expect(inHex(await drained(range))).toEqual(gives(data.slice(S)));
  });

  test('refuses a range outside the data, and any once it is destroyed', async () => {
    const opened = await open(key, new Blob([stream]));
    refuses(() => opened.read(-1), RangeError, 'start must be a whole number from 0 to 3172');
    refuses(() => opened.read(0, 3173), RangeError, 'end must be a whole number from 0 to 3172');
    refuses(() => opened.read(5, 4), RangeError, 'end must be a whole number from 5');
    refuses(() => opened.read(0.5), RangeError, 'got 0.5');
    refuses(() => opened.read('0'), TypeError, 'got a string');
    opened.destroy();
    expect((await drained(opened.read())).error.message).toContain('has been destroyed');
  });

  test.each([
    ['a.bin', 'pathToFileURL'],
    [stream, 'file must be a Blob, a file: URL or { size, read }, got a Uint8Array'],
    [undefined, 'got undefined'],
    [new URL('https://example.com/'), 'pass { size, read }'],
    [{ size: '3000', read() {} }, 'file.size must be a whole number'],
    [{ size: Number.NaN, read() {} }, 'got NaN'],
  ])('refuses what is no file: %#', async (file, text) => {
    await expect(open(key, file)).rejects.toThrow(text);
  });
});

const makers = [...KINDS.flatMap(({ write, read }) => [write, read]), chunks];
test.each(makers)('$name refuses a bad key or option', (make) => {
  refuses(() => make(hex(key)), TypeError, `${make.name}: key must be 32 bytes, got a string`);
  refuses(() => make(key.slice(1)), RangeError, 'key must be 32 bytes, got 31');
  refuses(() => make(key, 'v2'), TypeError, 'options must be { context');
  refuses(() => make(key, { contex: 'v2' }), TypeError, 'got the option contex');
  refuses(() => make(key, { context: 2 }), TypeError, 'context must be a string or bytes');
  refuses(() => make(key, { context: '\ud800' }), TypeError, 'lone surrogate');
  for (const chunkSize of [S - 1, 2 ** 24 + 1, 2000.5, Number.NaN]) {
    refuses(() => make(key, { chunkSize }), Error, 'chunkSize');
  }
});
