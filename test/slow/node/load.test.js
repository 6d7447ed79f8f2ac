// Many calls of `async` at once.
import { getEventListeners } from 'node:events';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hmacSha256, mac, siphash13 } from 'brwhash';
import { afterEach, expect, test, vi } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { node, temporaryFolder } from '../../support/process.js';

const MIB = 2 ** 20;
const key = pattern('lcg', 32);
const message = pattern('lcg', 100_000);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

afterEach(() => vi.restoreAllMocks());

function fileOf(size) {
  const path = join(temporaryFolder(), 'file');
  writeFileSync(path, message);
  truncateSync(path, size);
  return pathToFileURL(path);
}

/** Calls `each` once in every turn of the event loop, until the work has ended. */
async function everyTurn(each, work) {
  let next;
  const turn = () => {
    each();
    next = setImmediate(turn);
  };
  next = setImmediate(turn);
  return work().finally(() => clearImmediate(next));
}

/** It stalls at its first read, which `reads` counts. */
const stalledBlob = (size, reads) => ({
  size,
  slice: () => ({ arrayBuffer: () => new Promise(() => reads.add(size)) }),
});

test('short calls wait for no turn until they have used a slice up', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  let turns = 0;
  await everyTurn(
    () => turns++,
    async () => {
      for (let i = 0; i < 10_000; i++) await mac.async(key, 'short');
    },
  );
  expect(turns).toBeGreaterThan(1);
  expect(turns).toBeLessThan(40);
});

test('all hashes together get one slice in a turn', async () => {
  // By this clock, each piece takes a tenth of a slice.
  let [pieces, before, most] = [0, 0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => 0.2 * pieces);
  const sign = siphash13.withKey(key.subarray(16));
  const options = { onProgress: () => pieces++ };
  const tags = await everyTurn(
    () => ([most, before] = [Math.max(most, pieces - before), pieces]),
    () => Promise.all(many(1000, (i) => sign.async(i % 2 ? message : [message], options))),
  );
  expect(new Set(tags.map(String))).toEqual(new Set([String(sign(message))]));
  expect(pieces).toBe(2000);
  expect(most).toBeLessThan(40);
});

test('the time that a source takes counts too', async () => {
  let [chunks, before, most] = [0, 0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => chunks);
  function* slow() {
    while (chunks++ < 100) yield 'a';
  }
  await everyTurn(
    () => ([most, before] = [Math.max(most, chunks - before), chunks]),
    () => mac.async(key, slow()),
  );
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(5);
});

test('hashes share one listener, and an abort frees their places', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const url = fileOf(message.length);
  const sources = [message, url, new Blob([message])];
  const pending = many(600, (i) => mac.async(key, sources[i % 3], { signal }));
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  controller.abort(7);
  const reasons = (await Promise.allSettled(pending)).map(({ reason }) => reason);
  expect(new Set(reasons)).toEqual(new Set([7]));
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  const tags = await Promise.all(many(600, (i) => mac.async(key, sources[i % 3])));
  expect(new Set(tags.map(String))).toEqual(new Set([String(mac(key, message))]));
});

test('failures free their places too', async () => {
  const absent = new URL('absent', fileOf(0));
  const results = await Promise.allSettled(many(100, () => mac.async(key, absent)));
  expect(results.map(({ reason }) => reason.code)).toEqual(many(100, () => 'ENOENT'));
});

test.each([
  ['long', 2 ** 30, 8],
  ['endless', Number.NaN, 30],
])('%s sources hold up no short one', async (_, size, most) => {
  const [controller, reads] = [new AbortController(), new Set()];
  const { signal } = controller;
  const pending = many(30, (i) => {
    const blob = stalledBlob(i, reads);
    return mac.async(key, { ...blob, size }, { signal }).catch((reason) => reason);
  });
  expect(await mac.async(key, fileOf(message.length))).toEqual(mac(key, message));
  expect(reads.size).toBe(most);
  controller.abort(7);
  expect(await Promise.all(pending)).toEqual(many(30, () => 7));
});

test('a Blob that waits has no stream open', async () => {
  const [controller, stream] = [new AbortController(), vi.fn(() => new ReadableStream())];
  const blob = { size: 2 ** 32, slice() {}, stream };
  const pending = many(30, () => mac.async(key, blob, { signal: controller.signal }));
  await mac.async(key, fileOf(1));
  expect(stream).toHaveBeenCalledTimes(8);
  controller.abort();
  await Promise.allSettled(pending);
});

test.each([
  ['are refused', () => mac.verifyAsync(key, '\ud800', '').catch(() => {})],
  ['have no chunk', () => mac.async(key, [])],
])('a run of calls that %s lets the loop turn', async (_, call) => {
  let turns = 0;
  await everyTurn(
    () => turns++,
    async () => {
      for (let i = 0; i < 2000; i++) await call();
    },
  );
  expect(turns).toBeGreaterThan(0);
});

test('files that are read side by side keep to their own bytes', async () => {
  const sizes = many(40, (i) => (i % 4) * MIB + i);
  const tags = await Promise.all(sizes.map((size) => hmacSha256.async(key, fileOf(size))));
  const all = new Uint8Array(4 * MIB);
  all.set(message);
  expect(tags).toEqual(sizes.map((size) => hmacSha256(key, all.subarray(0, size))));
});

test.each(['mac', 'highwayhash256'])('%s of 500 files at once takes under 200 MiB', (name) => {
  const program = `const hash = require('brwhash').${name}, url = new URL(process.argv[1]);
    Promise.all(Array.from({ length: 500 }, () => hash.async(new Uint8Array(32).fill(1), url, { output: 'hex' })))
      .then((tags) => console.log(JSON.stringify([new Set(tags).size, process.resourceUsage().maxRSS])));`;
  const [distinct, peak] = JSON.parse(node(['-e', program, fileOf(4 * MIB).href]).stdout);
  expect(distinct).toBe(1);
  expect(peak).toBeLessThan(200 * 1024);
});
