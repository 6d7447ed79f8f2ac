// `async` on Node's own sources, and what it leaves behind.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  createReadStream,
  existsSync,
  openAsBlob,
  readFileSync,
  renameSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { algorithms, backend, hmacSha256, mac, vechash2l128 } from 'brwhash';
import { expect, onTestFinished, test, vi } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import { execute, node, temporaryFolder, watchAddon } from '../../support/process.js';
import { takesParts, underAnyKey } from '../../support/shapes.js';

const MIB = 2 ** 20;
const key = pattern('lcg', 32);
const long = pattern('lcg', 5 * MIB + 3);
const isWiped = (bytes) => bytes.every((byte) => byte === 0);

function fileOf(bytes) {
  const path = join(temporaryFolder(), 'a #1 100% é.bin');
  writeFileSync(path, bytes);
  return pathToFileURL(path);
}

/** Spies on the reads of every FileHandle. `around(read, index)` stands in for each. */
async function watchReads(url, around = (read) => read()) {
  const handle = await open(url);
  await handle.close();
  const { read } = handle;
  const spy = vi.spyOn(Object.getPrototypeOf(handle), 'read').mockImplementation(function (
    ...args
  ) {
    return around(() => read.apply(this, args), spy.mock.calls.length);
  });
  onTestFinished(() => spy.mockRestore());
  const isReleased = () =>
    spy.mock.contexts.every(({ fd }) => fd === -1) &&
    spy.mock.calls.every(([bytes]) => isWiped(bytes));
  return { calls: spy.mock.calls, isReleased };
}

test.each(Object.keys(algorithms))('%s reads files and streams', async (name) => {
  const algorithm = underAnyKey(algorithms[name]);
  const url = fileOf(long);
  const own = pattern('lcg', algorithm.keyLength);
  const expected = algorithm(own, takesParts(algorithm) ? [long] : long);
  for (const source of [url, createReadStream(url), await openAsBlob(url)]) {
    expect(await algorithm.async(own, source)).toEqual(expected);
  }
});

test.each([0, 1, 2 ** 14 - 1, 2 ** 14, MIB - 1, MIB, MIB + 1, 2 * MIB, 3 * MIB, 4 * MIB - 1])(
  'a file of %i bytes',
  async (length) => {
    const bytes = long.subarray(0, length);
    const onProgress = vi.fn();
    expect(await mac.async(key, fileOf(bytes), { onProgress })).toEqual(mac(key, bytes));
    expect(onProgress).toHaveBeenLastCalledWith(length, length);
  },
);

test('a pipe, and a file whose size is untrue, are read to their ends', async ({ skip }) => {
  const untrue = pathToFileURL('/proc/version');
  skip(!existsSync(untrue), 'this system has no /proc');
  expect(await mac.async(key, untrue)).toEqual(mac(key, readFileSync(untrue)));

  const pipe = join(temporaryFolder(), 'pipe');
  spawnSync('mkfifo', [pipe]);
  const [tag] = await Promise.all([mac.async(key, pathToFileURL(pipe)), writeFile(pipe, long)]);
  expect(tag).toEqual(mac(key, long));
});

test('a terminal is read to its end, and an abort on a silent one lets the process exit', ({
  skip,
}) => {
  skip(
    !execute('script', ['--version']).stdout?.includes('util-linux'),
    "util-linux's script is missing",
  );
  const PROGRAM = `const { sha256 } = require('brwhash'), url = new URL('file:///dev/stdin');
    sha256.async(url, { output: 'hex' }).then(console.log)
      .then(() => sha256.async(url, { signal: AbortSignal.timeout(50) }))
      .catch((error) => console.log(error.name));`;
  // The terminal gets a line and the end of a file, and stays open until the program has ended.
  const script = `exec 3< <(printf 'abc\\n\\4'; exec sleep 600 2>&-); writer=$!
    timeout 60 script -qec '"$NODE" -e "$PROGRAM"' /dev/null <&3; status=$?; kill $writer; exit $status`;
  const { status, stdout } = execute('bash', ['-c', script], {
    env: { NODE: process.execPath, PROGRAM },
  });
  expect(stdout).toContain(`${algorithms.sha256('abc\n', 'hex')}\r\nTimeoutError`);
  expect(status).toBe(0);
});

test('files are read where Node has no getBuiltinModule', () => {
  const program = `delete process.getBuiltinModule;
    require('brwhash').sha256.async(new URL(process.argv[1]), { output: 'hex' }).then(console.log)`;
  expect(node(['-e', program, fileOf('abc').href]).stdout).toBe(
    `${algorithms.sha256('abc', 'hex')}\n`,
  );
});

// In these three, the hash is one whose threads cannot read the file themselves.
test('later chunks of a file are being read while one is hashed', async () => {
  const url = fileOf(long);
  const { calls, isReleased } = await watchReads(url);
  const leads = [];
  await hmacSha256.async(key, url, {
    onProgress: (done) => leads.push(calls.length - Math.ceil(done / MIB)),
  });
  expect(Math.min(...leads)).toBeGreaterThan(0);
  expect(new Set(calls.map(([bytes]) => bytes.buffer)).size).toBe(3);
  expect(isReleased()).toBe(true);
});

test('an abort closes a file and wipes its chunks', async () => {
  const url = fileOf(long);
  const { calls, isReleased } = await watchReads(url);
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(hmacSha256.async(key, url, options)).rejects.toMatchObject({ name: 'AbortError' });
  await expect.poll(isReleased, { timeout: 60_000 }).toBe(true);
  expect(calls.length).toBe(3);
});

test('a failed read rejects, closes the file and wipes its chunks', async () => {
  const url = fileOf(long);
  const failure = new Error('bad disk');
  const failing = (read, index) => (index > 1 ? Promise.reject(failure) : read());
  const { isReleased } = await watchReads(url, failing);
  await expect(hmacSha256.async(key, url)).rejects.toBe(failure);
  expect(isReleased()).toBe(true);
});

test("a file that cannot be read gives the system's error", async () => {
  const folder = temporaryFolder();
  const absent = pathToFileURL(join(folder, 'absent'));
  await expect(mac.async(key, absent)).rejects.toMatchObject({ code: 'ENOENT' });
  await expect(mac.async(key, createReadStream(absent))).rejects.toMatchObject({ code: 'ENOENT' });
  await expect(mac.async(key, pathToFileURL(folder))).rejects.toMatchObject({ code: 'EISDIR' });

  // This one fails while an earlier part is being hashed.
  const parts = [fileOf(long), createReadStream(absent)];
  await expect(vechash2l128.async(key.subarray(16), parts)).rejects.toMatchObject({
    code: 'ENOENT',
  });
});

test('an abort destroys a Node stream, read or not', async () => {
  for (const signal of [AbortSignal.abort(), AbortSignal.timeout(20)]) {
    const stream = new PassThrough();
    stream.write('first');
    await expect(mac.async(key, stream, { signal })).rejects.toSatisfy(
      (error) => error === signal.reason,
    );
    expect(stream.destroyed).toBe(true);
  }
});

test('a Node stream that was cut short or already read gives no digest', async () => {
  const cutShort = new PassThrough();
  cutShort.write('first');
  await expect(mac.async(key, cutShort, { onProgress: () => cutShort.destroy() })).rejects.toThrow(
    'Premature close',
  );
  const stream = Readable.from(['a', Buffer.from('b')]);
  expect(await mac.async(key, stream)).toEqual(mac(key, 'ab'));
  await expect(mac.async(key, stream)).rejects.toThrow('source has already been read');
});

test('a Node stream that decodes, or that another has read from, gives no digest', async () => {
  const url = fileOf(Uint8Array.of(0xff));
  for (const encoding of ['utf8', 'latin1', 'hex']) {
    await expect(mac.async(key, createReadStream(url, encoding))).rejects.toThrow('source decodes');
  }
  const late = createReadStream(url);
  const pending = mac.async(key, late);
  late.setEncoding('utf8');
  await expect(pending).rejects.toThrow('source decodes');

  const begun = Readable.from(['a', 'b']);
  begun.read();
  await expect(mac.async(key, begun)).rejects.toThrow('source has already been read');

  const shared = createReadStream(url);
  const first = mac.async(key, shared);
  await expect(mac.async(key, shared)).rejects.toThrow('source is locked');
  expect(await first).toEqual(mac(key, Uint8Array.of(0xff)));

  const flowing = Readable.from(['a', 'b']).resume();
  await expect(vechash2l128.async(key.subarray(16), [url, flowing])).rejects.toThrow(
    'source[1] has already been read',
  );
});

test('a Node stream may be piped elsewhere while it is hashed', async () => {
  const stream = createReadStream(fileOf(long));
  const copy = stream.pipe(new PassThrough()).toArray();
  expect(await mac.async(key, stream)).toEqual(mac(key, long));
  expect(Buffer.concat(await copy).equals(long)).toBe(true);
});

test.each([
  ['is emptied', (url) => truncateSync(url)],
  ['loses a byte', (url) => truncateSync(url, long.length - 1)],
  ['is written anew and longer', (url) => writeFileSync(url, new Uint8Array(long.length + MIB))],
  ['is written anew', (url) => writeFileSync(url, new Uint8Array(long.length))],
])('a file that %s in mid-hash gives no digest', async (_, change) => {
  for (const source of [(url) => url, openAsBlob]) {
    const url = fileOf(long);
    utimesSync(url, 0, 0);
    const onProgress = vi.fn().mockImplementationOnce(() => change(url));
    await expect(hmacSha256.async(key, await source(url), { onProgress })).rejects.toThrow(
      /source changed while it was being read|blob could not be read/,
    );
  }
});

test("a file's stream is read on if the file grows or is replaced, but not if it shrinks", async () => {
  const hashWhile = (change) => {
    const url = fileOf(long);
    const onProgress = vi.fn().mockImplementationOnce(() => change(url));
    return mac.async(key, createReadStream(url), { onProgress });
  };
  await expect(hashWhile((url) => truncateSync(url, MIB))).rejects.toThrow('source changed');
  const grown = Buffer.concat([long, key]);
  expect(await hashWhile((url) => appendFileSync(url, key))).toEqual(mac(key, grown));
  expect(await hashWhile((url) => renameSync(fileOf('short'), url))).toEqual(mac(key, long));
});

test('a file with fewer bytes than its size is read if it stays as it is', async ({ skip }) => {
  const url = pathToFileURL('/sys/devices/system/cpu/possible');
  skip(!existsSync(url), 'this system has no /sys');
  expect(await mac.async(key, url)).toEqual(mac(key, readFileSync(url)));
});

test('a long Blob in memory is not copied whole', async () => {
  const blob = new Blob([long]);
  const stream = vi.spyOn(blob, 'stream');
  expect(await mac.async(key, blob)).toEqual(mac(key, long));
  expect(stream).not.toHaveBeenCalled();
});

test('chunks may be of another realm', async () => {
  const chunks = runInNewContext('[Uint8Array.of(97), Uint8Array.of(98).buffer]');
  expect(await mac.async(key, chunks)).toEqual(mac(key, 'ab'));
});

test.each([
  ['its end', () => {}],
  ['an abort', (controller) => controller.abort()],
  ['a transfer', (_, bytes) => detached(bytes)],
  ['an error', () => expect.unreachable()],
])('the state is wiped after %s', async (ending, spoil) => {
  const { brwhash, calls } = watchAddon(backend().name);
  const [controller, bytes] = [new AbortController(), long.slice()];
  let spoiled = false;
  const stateIn = (args) => args.find(ArrayBuffer.isView);
  const onProgress = (done) => {
    expect(isWiped(stateIn(calls.at(-1)))).toBe(false);
    if (done >= 4 * MIB && !spoiled) {
      spoiled = true;
      spoil(controller, bytes);
    }
  };
  const [{ status }] = await Promise.allSettled([
    brwhash.mac.async(key, bytes, { signal: controller.signal, onProgress }),
  ]);
  expect(status).toBe(ending === 'its end' ? 'fulfilled' : 'rejected');
  expect(calls.length).toBeGreaterThan(1);
  expect(calls.map(stateIn).every(isWiped)).toBe(true);
});
