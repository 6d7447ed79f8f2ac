import { fromHex, VerificationError } from 'brwhash';
import { chunks, openSigned, signStream, verifyStream } from 'brwhash/chunks';
import { describe, expect, test } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import {
  cutInto,
  drained,
  headerFor,
  inHex,
  joined,
  partsOf,
  streamKey,
  streamOf,
  tagOf,
  through,
} from '../support/signed.js';
import vectors from '../vectors/chunks.json';

const S = 1024;
const key = pattern('lcg', 32);
const header = headerFor(S);
const data = pattern('lcg', 3 * S + 100);
const [, A, B, C, D] = partsOf(key, header, data);
const signed = joined([header, A, B, C, D]);

const gives = (bytes) => ({ bytes: hex(bytes), error: undefined });
const failsAfter = (bytes, Type = VerificationError) => ({
  bytes: hex(bytes),
  error: expect.any(Type),
});
const verified = async (pieces, options) =>
  inHex(await through(verifyStream(key, options), pieces));
const idle = () => new Promise((resolve) => setTimeout(resolve, 20));
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 1 : byte));

test.each(vectors)('the vector of $length bytes, by every route', async (item) => {
  const [own, head, { context }] = [fromHex(item.key), fromHex(item.header), item];
  const message = pattern(item.pattern, item.length);
  const parts = partsOf(own, head, message, context);
  expect(parts.slice(1).map((record) => hex(record.slice(-16)))).toEqual(item.tags);

  const apart = chunks(own, { context, header: head });
  for (const [i, tag] of item.tags.entries()) {
    const place = [i, parts[i + 1].slice(0, -16), i === item.tags.length - 1];
    expect([apart.tag(...place, 'hex'), apart.verify(...place, tag)]).toEqual([tag, true]);
  }
  expect(inHex(await through(verifyStream(own, { context }), parts))).toEqual(gives(message));
  const file = await openSigned(own, new Blob(parts), { context });
  expect([file.size, inHex(await drained(file.read()))]).toEqual([item.length, gives(message)]);
});

describe('signStream and verifyStream', () => {
  const lengths = [0, 1, S - 16, S - 1, S, S + 1, 2 * S, 2 * S + 15, 5 * S + 17];
  test.each(lengths)('%i bytes, in pieces of any size', async (length) => {
    const message = pattern('lcg', length);
    for (const size of [1, 7, 44, S, S + 16, S + 17, 1e6]) {
      const signer = signStream(key, { chunkSize: S, context: 'é' });
      const { bytes } = await through(signer, [new Uint8Array(0), ...cutInto(message, size), '']);
      expect(hex(bytes)).toBe(hex(joined(partsOf(key, bytes.slice(0, 44), message, 'é'))));
      const pieces = [...cutInto(bytes, size), new Uint8Array(0)];
      expect(await verified(pieces, { context: utf8('é') })).toEqual(gives(message));
    }
  });

  test('each stream has its own header, and chunks of 64 KiB by default', async () => {
    const [a, b] = [await through(signStream(key), []), await through(signStream(key), [])];
    expect(hex(a.bytes.slice(0, 12))).toBe(hex(headerFor(65_536).slice(0, 12)));
    expect(hex(a.bytes)).not.toBe(hex(b.bytes));
    for (const stream of [signStream(key), verifyStream(key)]) {
      expect(stream).toBeInstanceOf(TransformStream);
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
    const { bytes } = await through(signStream(key), pieces);
    expect(await verified([bytes.buffer])).toEqual(gives(utf8(`${long}b🌲cdfg`)));
  });

  test.each([
    [signStream, ['a\ud83c'], 'lone surrogate'],
    [signStream, ['a\ud83c', utf8('b'), '\udf32'], 'lone surrogate'],
    [signStream, ['\udf32b'], 'lone surrogate'],
    [signStream, [7], 'each piece must be a string or bytes, got a number'],
    [signStream, [detached(new Uint8Array(9))], 'each piece is detached'],
    [verifyStream, ['brwstrm1'], 'each piece must be bytes'],
  ])('a bad piece fails the stream: %#', async (make, pieces, text) => {
    const { error } = await through(make(key), pieces);
    expect([error.name, error.message]).toEqual(['TypeError', expect.stringContaining(text)]);
  });

  const [, , foreign] = partsOf(key, headerFor(S, 2), data);
  const whole = partsOf(key, header, data.slice(0, 2 * S));
  const emptyLast = tagOf(streamKey(key, header), 1, [], true);
  test.each([
    ['a changed chunk', [header, A, flipped(B, 5), C, D], 1],
    ['a changed tag', [header, A, flipped(B, S + 15), C, D], 1],
    ['a changed last chunk', [header, A, B, C, flipped(D, 0)], 3],
    ['a dropped chunk', [header, A, C, D], 1],
    ['a repeated chunk', [header, A, A, B, C, D], 1],
    ['reordered chunks', [header, B, A, C, D], 0],
    ['a foreign chunk', [header, A, foreign, C, D], 1],
    ['a byte after the end', [signed, Uint8Array.of(0)], 3],
    ['a byte after a full last chunk', [...whole, Uint8Array.of(0)], 1],
    ['a second stream', [signed, signed], 3],
    ['an empty last chunk after another', [header, A, emptyLast], 1],
    ['a wrong context', [signed], 0, { context: 'other' }],
  ])('%s fails, and only the chunks before it leave', async (_, pieces, count, options) => {
    const expected = failsAfter(data.slice(0, count * S));
    expect(await verified(pieces, options)).toEqual(expected);
    expect(await verified([joined(pieces)], options)).toEqual(expected);
    const read = openSigned(key, new Blob(pieces), options).then((file) => drained(file.read()));
    expect((await read.catch((error) => ({ error }))).error).toBeInstanceOf(VerificationError);
  });

  test('a cut at any place fails, and so does any change to the header', async () => {
    const short = joined(partsOf(key, header, data.slice(0, S + 20)));
    const spoilt = [
      ...Array.from(short, (_, at) => short.slice(0, at)),
      ...Array.from(header, (_, at) => flipped(short, at)),
    ];
    for (const bytes of spoilt) {
      const count = bytes.length >= 44 + S + 16 && bytes.length < short.length ? S : 0;
      expect(await verified([bytes])).toEqual(failsAfter(data.slice(0, count)));
      await expect(openSigned(key, new Blob([bytes]))).rejects.toThrow(VerificationError);
    }
  });

  test.each([0, S - 1, 2 ** 24 + 1, 2 ** 32 - 1])(
    'a header of size %i fails at once',
    async (size) => {
      const writer = verifyStream(key).writable.getWriter();
      await expect(writer.write(headerFor(size))).rejects.toThrow(VerificationError);
      refuses(() => chunks(key, { header: headerFor(size) }), VerificationError, 'not authentic');
    },
  );

  test('what leaves is a copy, and the key may be wiped once the stream exists', async () => {
    const [own, piece] = [key.slice(), signed.slice()];
    const reader = streamOf([piece]).pipeThrough(verifyStream(own)).getReader();
    own.fill(0);
    const { value } = await reader.read();
    await idle();
    piece.fill(0);
    expect(hex(new Uint8Array(value.buffer))).toBe(hex(data.slice(0, S)));
    expect(hex((await reader.read()).value)).toBe(hex(data.slice(S, 2 * S)));
    await expect(reader.read()).rejects.toThrow(VerificationError);
  });

  describe.each([
    ['signStream', () => signStream(key, { chunkSize: S }), data],
    ['verifyStream', () => verifyStream(key), signed],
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
      const stream = make();
      expect(() => structuredClone(stream, { transfer: [stream] })).toThrow();
    });
  });
});

describe('openSigned', () => {
  function watched(bytes, answer = (part) => part) {
    const reads = [];
    const read = async (start, end) => {
      reads.push([start, end]);
      return answer(bytes.subarray(start, end), reads.length);
    };
    return { reads, file: { size: bytes.length, read } };
  }

  test('reads the header, the last chunk, and then only the chunks of a range', async () => {
    const { reads, file } = watched(signed);
    const opened = await openSigned(key, file);
    const at = (index) => Math.min(44 + index * (S + 16), signed.length);
    expect(reads.splice(0)).toEqual([
      [0, 44],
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
    const opened = await openSigned(key, file);
    await opened.read().getReader().read();
    await idle();
    expect(reads).toHaveLength(3);
    expect(reads[2][1]).toBeLessThan(1.1 * 2 ** 20);
    expect(inHex(await drained(opened.read(3)))).toEqual(gives(long.slice(3)));
  });

  test('a changed chunk fails just the ranges that need it', async () => {
    const opened = await openSigned(key, new Blob([header, A, flipped(B, 0), C, D]));
    expect(inHex(await drained(opened.read(5)))).toEqual(failsAfter(data.slice(5, S)));
    expect(inHex(await drained(opened.read(2 * S)))).toEqual(gives(data.slice(2 * S)));
  });

  test.each([
    ['short', (part) => part.subarray(1), 'must give'],
    ['empty', () => new Uint8Array(0), 'got 0'],
    ['long', () => signed, 'was the range ignored?'],
    ['of nothing', () => undefined, 'the result of file.read must be bytes'],
    ['that fails', () => Promise.reject(new Error('offline')), 'offline'],
  ])('a read %s is an error, and never the end', async (_, answer, text) => {
    for (const bad of [1, 2, 3]) {
      const { file } = watched(signed, (part, count) => (count === bad ? answer(part) : part));
      const read = openSigned(key, file).then((opened) => drained(opened.read(0, 9)));
      expect((await read.catch((error) => ({ error }))).error.message).toContain(text);
    }
  });

  test('what leaves is a copy, and the key may be wiped at once', async () => {
    const [own, bytes] = [key.slice(), signed.slice()];
    const opening = openSigned(own, watched(bytes).file);
    own.fill(0);
    const stream = (await opening).read();
    const reader = stream.getReader();
    await reader.read();
    bytes.fill(0);
    reader.releaseLock();
    expect(inHex(await drained(stream))).toEqual(gives(data.slice(S)));
  });

  test('refuses a range outside the data, and any once it is destroyed', async () => {
    const opened = await openSigned(key, new Blob([signed]));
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
    [signed, 'file must be a Blob, a file: URL or { size, read }, got a Uint8Array'],
    [undefined, 'got undefined'],
    [new URL('https://example.com/'), 'pass { size, read }'],
    [{ size: '3000', read() {} }, 'file.size must be a whole number'],
    [{ size: Number.NaN, read() {} }, 'got NaN'],
  ])('refuses what is no file: %#', async (file, text) => {
    await expect(openSigned(key, file)).rejects.toThrow(text);
  });
});

describe('chunks', () => {
  const chunk = data.subarray(0, S);

  test('makes the tags of a stream, and goes on from its header', async () => {
    const first = chunks(key, { chunkSize: S });
    const later = chunks(key, { header: first.header, chunkSize: S });
    const tags = [first.tag(0, chunk, false), later.tag(1, 'é', true, new Uint8Array(16))];
    const pieces = [first.header, chunk, tags[0], utf8('é'), tags[1]];
    expect(await verified(pieces)).toEqual(gives(joined([chunk, utf8('é')])));
    expect([later.chunkSize, chunks(key).chunkSize]).toEqual([S, 65_536]);
  });

  test.each([2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1])('counts to %i', (index) => {
    const expected = tagOf(streamKey(key, header), index, chunk, false);
    expect(chunks(key, { header }).tag(index, chunk, false, 'hex')).toBe(hex(expected));
  });

  test('a tag holds for one chunk in one place', () => {
    const apart = chunks(key, { header });
    const tag = apart.tag(1, chunk, false, 'base64url');
    const holds = (...place) => apart.verify(...place, 'base64url');
    expect(holds(1, chunk, false, tag)).toBe(true);
    expect([
      holds(2, chunk, false, tag),
      holds(1, chunk, true, tag),
      holds(1, flipped(chunk, 9), false, tag),
      holds(1, chunk, false, tag.slice(1)),
      holds(1, chunk, false, undefined),
      holds(1, '\ud800', true, tag),
    ]).not.toContain(true);
  });

  test.each([
    [0, 0, false],
    [0, S - 1, false],
    [0, S + 1, false],
    [0, S + 1, true],
    [1, 0, true],
  ])('chunk %i cannot have %i bytes (last: %s)', (index, length, isLast) => {
    const [apart, bytes] = [chunks(key, { header }), data.subarray(0, length)];
    refuses(() => apart.tag(index, bytes, isLast), RangeError, `got ${length}`);
    const tag = tagOf(streamKey(key, header), index, bytes, isLast);
    expect(apart.verify(index, bytes, isLast, tag)).toBe(false);
  });

  test('refuses bad arguments, and any call once it is destroyed', () => {
    const apart = chunks(key, { header });
    refuses(() => apart.tag(-1, chunk, false), RangeError, 'chunks.tag: index must be');
    refuses(() => apart.verify('0', chunk, false), TypeError, 'chunks.verify: index must be');
    refuses(() => apart.verify(0, chunk, 'false'), TypeError, 'isLast must be true or false');
    refuses(() => apart.tag(0, [1], true), TypeError, 'bytes must be a string or bytes');
    refuses(() => apart.tag(0, chunk, true, 'utf8'), TypeError, 'chunks.tag: output must be');
    refuses(() => chunks(key, { header: hex(header) }), TypeError, 'decode hex with fromHex');
    refuses(() => chunks(key, { header: null }), TypeError, 'header must be bytes');
    refuses(() => chunks(key, { header: header.slice(1) }), VerificationError, 'not authentic');
    refuses(() => chunks(key, { header, chunkSize: 2048 }), RangeError, 'the header is 1024');
    apart.destroy();
    refuses(() => apart.tag(0, chunk, true), Error, 'the key has been destroyed');
  });
});

test.each([signStream, verifyStream, chunks])('$name refuses a bad key or option', (make) => {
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
