// Signed streams with Node's own streams and files.
import {
  createReadStream,
  createWriteStream,
  openAsBlob,
  readFileSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Duplex, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { VerificationError } from 'brwhash';
import { openSigned, signStream, verifyStream } from 'brwhash/chunks';
import { expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { temporaryFolder } from '../../support/process.js';
import { drained, headerFor, joined, partsOf } from '../../support/signed.js';

const key = pattern('lcg', 32);
const data = Buffer.from(pattern('lcg', 300_001));

function stored() {
  const path = join(temporaryFolder(), 'signed é');
  writeFileSync(path, joined(partsOf(key, headerFor(65_536), data)));
  return path;
}

test.each([
  ['as they are', (stream) => stream],
  ['through Duplex.fromWeb', (stream) => Duplex.fromWeb(stream)],
])('the streams work in a pipeline %s', async (_, adapt) => {
  const [plain, signed, back] = ['a', 'b', 'c'].map((name) => join(temporaryFolder(), name));
  writeFileSync(plain, data);
  await pipeline(createReadStream(plain), adapt(signStream(key)), createWriteStream(signed));
  await pipeline(createReadStream(signed), adapt(verifyStream(key)), createWriteStream(back));
  expect(readFileSync(back).equals(data)).toBe(true);
});

test.each([
  ['a cut', (path) => createReadStream(path, { end: 200_000 }), VerificationError],
  ['no header', (path) => createReadStream(path, { start: 1 }), VerificationError],
  ['a missing file', (path) => createReadStream(`${path}.absent`), 'ENOENT'],
])('a pipeline rejects on %s, and does not end its destination', async (_, open, error) => {
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  await expect(pipeline(open(stored()), verifyStream(key), sink)).rejects.toThrow(error);
  expect(sink.writableFinished).toBe(false);
});

test("a pipeline rejects with its destination's error", async () => {
  const sink = new Writable({ write: (_chunk, _encoding, done) => done(new Error('disk full')) });
  const source = createReadStream(stored());
  await expect(pipeline(source, verifyStream(key), sink)).rejects.toThrow('disk full');
});

test('openSigned reads a file: URL, and fails if the file shrinks', async () => {
  const path = stored();
  const file = await openSigned(key, pathToFileURL(path));
  const { bytes } = await drained(file.read(65_000, 140_000));
  expect([file.size, data.subarray(65_000, 140_000).equals(bytes)]).toEqual([data.length, true]);
  truncateSync(path, 44 + 65_552);
  expect((await drained(file.read())).error.message).toContain('must give');
  await expect(openSigned(key, pathToFileURL(path))).rejects.toThrow(VerificationError);
  await expect(openSigned(key, pathToFileURL(`${path}!`))).rejects.toThrow('ENOENT');
  await expect(openSigned(key, pathToFileURL(temporaryFolder()))).rejects.toThrow('regular file');
});

test("a file's Blob whose size Node gives modulo 4 GiB is refused as too long", async () => {
  const path = stored();
  expect((await openSigned(key, await openAsBlob(path))).size).toBe(data.length);
  truncateSync(path, 2 ** 32 + 1000);
  await expect(openSigned(key, await openAsBlob(path))).rejects.toThrow('pass a file: URL');
});

test('a stream can be logged', () => {
  expect(inspect(verifyStream(key))).toMatch(/^TransformStream .*ReadableStream.*WritableStream/s);
});

test('a header and a few bytes take no memory for the chunk that they claim', async () => {
  const before = process.memoryUsage().arrayBuffers;
  const writers = Array.from({ length: 100 }, () => verifyStream(key).writable.getWriter());
  for (const writer of writers) await writer.write(joined([headerFor(2 ** 24), [1, 2, 3]]));
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  await Promise.all(writers.map((writer) => writer.abort()));
});

test('a Blob that Node cannot slice is refused', async () => {
  const blob = new Blob(Array(2 ** 11).fill(new Blob([new Uint8Array(2 ** 20)])));
  await expect(openSigned(key, blob)).rejects.toThrow('pass a file: URL');
});
