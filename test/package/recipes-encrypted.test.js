// The JavaScript recipes of docs/encrypted-data.md. test/ports runs the others.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { mac } from 'brwhash';
import { encryptStream, openEncrypted } from 'brwhash/chunks';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { pattern } from '../support/bytes.js';
import { exportsOfRecipe } from '../support/project.js';
import { flipped, through } from '../support/signed.js';

const PAGE = 'docs/encrypted-data.md';
const newPage = useBrowser();
const key = pattern('lcg', 32);

async function served(data, type, change = (bytes) => bytes) {
  const { send } = await exportsOfRecipe(PAGE, 'function send', /^const \[key.*/ms);
  const { bytes } = await through(encryptStream(key), [data]);
  const file = await openEncrypted(key, new Blob([change(bytes)]));
  const server = createServer((request, response) => send(file, type, request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

test('the server answers each form of Range', async () => {
  const data = Buffer.from(pattern('lcg', 300_000));
  const url = await served(data, 'video/mp4');
  for (const [headers, status, start, end] of [
    [{}, 200, 0, 300_000],
    [{ Range: 'bytes=0-' }, 206, 0, 300_000],
    [{ Range: 'bytes=0-0' }, 206, 0, 1],
    [{ Range: 'bytes=65530-140000' }, 206, 65_530, 140_001],
    [{ Range: `bytes=299999-${'9'.repeat(400)}` }, 206, 299_999, 300_000],
    [{ Range: 'bytes=-5' }, 206, 299_995, 300_000],
    [{ Range: 'bytes=-999999' }, 206, 0, 300_000],
    [{ Range: 'bytes=300000-' }, 416, 0, 0],
    [{ Range: 'bytes=9-2' }, 416, 0, 0],
    [{ Range: 'bytes=-0' }, 416, 0, 0],
    [{ Range: 'bytes=0-1,5-6' }, 200, 0, 300_000],
    [{ Range: 'bytes=0-1', 'If-Range': '"old"' }, 200, 0, 300_000],
  ]) {
    const response = await fetch(url, { headers });
    const range =
      { 206: `bytes ${start}-${end - 1}/300000`, 416: 'bytes */300000' }[status] ?? null;
    expect([response.status, response.headers.get('Content-Range')]).toEqual([status, range]);
    expect(Buffer.from(await response.arrayBuffer()).equals(data.subarray(start, end))).toBe(true);
  }
  expect((await fetch(url, { method: 'HEAD' })).headers.get('Content-Length')).toBe('300000');
});

test('a changed chunk fails the ranges that need it, and no others', async () => {
  const url = await served(pattern('lcg', 300_000), 'video/mp4', (bytes) => flipped(bytes, 70_000));
  const get = async (Range) => (await (await fetch(url, { headers: { Range } })).blob()).size;
  await expect(get('bytes=0-')).rejects.toThrow();
  await expect(get('bytes=70000-70001')).rejects.toThrow();
  expect(await get('bytes=200000-')).toBe(100_000);
});

/** Silence, in one channel of 8,000 bytes a second. */
function wave(seconds) {
  const header = Buffer.from('RIFF    WAVEfmt                     data    ');
  const words = { 4: 36 + 8000 * seconds, 16: 16, 20: 0x1_0001, 24: 8000, 28: 8000, 32: 0x8_0001 };
  for (const [at, word] of Object.entries({ ...words, 40: 8000 * seconds })) {
    header.writeUInt32LE(word, Number(at));
  }
  return Buffer.concat([header, Buffer.alloc(8000 * seconds, 128)]);
}

test('a browser plays it from the middle', async () => {
  const [url, page] = [await served(wave(3000), 'audio/wav'), await newPage()];
  await page.goto(url);
  const played = await page.evaluate(async (src) => {
    const audio = Object.assign(new Audio(src), { muted: true });
    const next = (name) => new Promise((resolve) => audio.addEventListener(name, resolve));
    await next('loadedmetadata');
    audio.currentTime = 2500;
    await next('seeked');
    return [audio.duration, audio.currentTime, audio.readyState >= audio.HAVE_CURRENT_DATA];
  }, url);
  expect(played).toEqual([3000, 2500, true]);
});

test('a column is bound to its row, found by its index, and sealed again when stale', async () => {
  const { emailColumn } = await exportsOfRecipe(PAGE, 'function emailColumn');
  const [old, current, index] = [1, 2, 3].map(() => mac.generateKey('hex'));
  const rows = new Map();
  const before = emailColumn(rows, [old], index);
  for (const [id, email] of ['Zoë@example.com', 'b@example.com', 'c@example.com'].entries()) {
    before.write(id, email);
  }
  expect(JSON.stringify([...rows])).not.toContain('example');

  const during = emailColumn(rows, [current, old], index);
  expect([during.find('ZOE\u0308@example.com'), during.find('d@example.com')]).toEqual([[0], []]);
  const after = emailColumn(rows, [current], index);
  const { sealed } = rows.get(0);
  expect([after.read(0), rows.get(0).sealed]).toEqual(['Zoë@example.com', sealed]);
  expect(() => after.read(1)).toThrow('row 1 is not authentic');

  rows.get(1).index = rows.get(0).index;
  expect(during.find('zoë@example.com')).toEqual([0]);
  rows.get(2).sealed = sealed;
  expect(() => during.read(2)).toThrow('row 2 is not authentic');
});
