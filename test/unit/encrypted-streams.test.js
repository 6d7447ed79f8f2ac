// What only encrypted streams have. streams.test.js has the rest.
import { VerificationError } from 'brwhash';
import { decryptStream, encryptStream, openEncrypted } from 'brwhash/chunks';
import { expect, test } from 'vitest';
import { hex, pattern } from '../support/bytes.js';
import { headerFor, partsOf, recordOf } from '../support/encrypted.js';
import { refuses } from '../support/errors.js';
import { drained, flipped, gives, inHex, joined, streamOf, through } from '../support/signed.js';
import { ENCRYPTED, SIGNED } from '../support/stream-kinds.js';

const S = 1024;
const [key, newer, older] = [1, 2, 3].map((seed) => pattern('lcg', 32, seed));
const data = pattern('lcg', 3 * S + 100);
const parts = partsOf(key, headerFor(S), data);

test.each([
  ['alone', [key]],
  ['first', [key, older]],
  ['in the middle', [newer, key.buffer, older]],
  ['last', [newer, older, key]],
])('a reader finds its key %s in an array', async (_, keys) => {
  expect(inHex(await through(decryptStream(keys), parts))).toEqual(gives(data));
  const file = await openEncrypted(keys, new Blob(parts));
  expect(inHex(await drained(file.read(7)))).toEqual(gives(data.slice(7)));
});

test('a reader copies its keys, so the array may change at once', async () => {
  const keys = [newer.slice(), key.slice()];
  const [stream, opening] = [decryptStream(keys), openEncrypted(keys, new Blob(parts))];
  for (const each of keys.splice(0)) each.fill(0);
  expect(inHex(await through(stream, parts))).toEqual(gives(data));
  expect((await opening).size).toBe(data.length);
});

test.each(
  [
    [[], RangeError, 'keys must not be empty'],
    [[key, undefined], TypeError, 'keys[1] must be 32 bytes'],
    [[key, hex(key)], TypeError, 'decode hex with fromHex'],
    [[key.slice(1), key], RangeError, 'keys[0] must be 32 bytes, got 31'],
    [[key, new Uint8Array(32)], RangeError, 'keys[1] must not be all zeros'],
    [[...key], TypeError, 'keys[0] must be 32 bytes'],
    [Array(2 ** 32 - 1), TypeError, 'keys[0] must be 32 bytes'],
  ].map(([keys, Type, text]) => [text, Type, () => keys]),
)('a reader says: %s', async (text, Type, keys) => {
  refuses(() => decryptStream(keys()), Type, text);
  await expect(openEncrypted(keys(), new Blob(parts))).rejects.toMatchObject({
    code: 'ERR_BRWHASH_KEY',
    message: expect.stringContaining(text),
  });
});

test('a writer takes one key, and never a header', () => {
  refuses(() => encryptStream([key]), TypeError, 'key must be 32 bytes');
  refuses(() => encryptStream(key, { header: parts[0] }), TypeError, 'got the option header');
});

test.each([
  ['other keys', [newer, older], {}, parts[0]],
  ['another context', key, { context: 'other' }, parts[0]],
  ['a changed chunk size', key, {}, flipped(parts[0], 10)],
  ['a changed commitment', key, {}, flipped(parts[0], 75)],
])('with %s, the header alone fails', async (_, keys, options, header) => {
  const writer = decryptStream(keys, options).writable.getWriter();
  await expect(writer.write(header)).rejects.toThrow(VerificationError);

  const ranges = [];
  const read = async (...range) => ranges.push(range) && header;
  await expect(openEncrypted(keys, { size: 2 ** 30, read }, options)).rejects.toThrow(
    VerificationError,
  );
  expect(ranges).toEqual([[0, 76]]);
});

test.each([
  [SIGNED, ENCRYPTED, 'the stream is signed, not encrypted: verify it'],
  [ENCRYPTED, SIGNED, 'the stream is encrypted, not signed: decrypt it'],
])('the other kind of stream is named: %#', async (given, reader, text) => {
  for (const length of [0, 5, 5000]) {
    const { bytes } = await through(given.write(key), [pattern('lcg', length)]);
    const errors = [
      (await through(reader.read(key), [bytes])).error,
      await reader.open(key, new Blob([bytes])).catch((error) => error),
    ];
    for (const error of errors) expect(error).toBeInstanceOf(VerificationError);
    expect(errors.map(({ message }) => message)).toEqual(
      [reader.read, reader.open].map(({ name }) => `${name}: ${text}`),
    );
  }
});

test('the buffer of each piece holds that piece alone', async () => {
  const changed = joined(parts.with(3, flipped(parts[3], 0)));
  const file = await openEncrypted(key, new Blob([changed]));
  const streams = [
    streamOf([data, 'text']).pipeThrough(encryptStream(key, { chunkSize: S })),
    streamOf([changed]).pipeThrough(decryptStream(key)),
    file.read(5),
    file.read(S - 3, S + 3),
  ];
  const lengths = [];
  for (const stream of streams) {
    const write = ({ length, buffer }) => lengths.push(buffer.byteLength === length && length);
    await stream.pipeTo(new WritableStream({ write })).catch(() => lengths.push('fails'));
  }
  expect(lengths).toEqual([
    ...[76, S + 16, S + 16, S + 16, 120],
    ...[S, S, 'fails'],
    ...[S - 5, S, 'fails'],
    ...[3, 3],
  ]);
});

test.each([2 ** 32 - 1, 2 ** 32, 2 ** 42 + 1])('the nonce counts to %i', async (index) => {
  const last = recordOf(key, parts[0], '', index, [1, 2, 3], true);
  const size = 76 + index * (S + 16) + last.length;
  const file = await openEncrypted(key, { size, read: async (at) => (at ? last : parts[0]) });
  expect(inHex(await drained(file.read(index * S)))).toEqual(gives(Uint8Array.of(1, 2, 3)));
});
