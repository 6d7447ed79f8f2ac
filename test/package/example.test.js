// `npm run example`, used as a visitor would use it.

import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { request } from 'node:http';
import { chunks } from 'brwhash/chunks';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { hex } from '../support/bytes.js';
import { byDepth } from '../support/depth.js';
import { fileOf, press, saved, startExample, uploadUntil } from '../support/example.js';

const MIB = 2 ** 20;
const newPage = useBrowser();

test('a long upload resumes after a reload, and comes back verified', async () => {
  const [{ url }, page] = [await startExample(), await newPage()];
  const data = randomBytes(byDepth({ ci: 25, all: 200 }) * MIB + 77);
  const size = data.length.toLocaleString('en');
  const file = fileOf(data, '<b>é.bin');
  await page.goto(url);
  await uploadUntil(page, file, 20);
  expect(await page.textContent('#verdict')).toBe(`Uploading: 20,971,520 of ${size} bytes`);
  expect(await page.$eval('#progress', (bar) => bar.value)).toBeCloseTo((20 * MIB) / data.length);

  await page.reload();
  expect(await page.textContent('#verdict')).toBe('Pick <b>é.bin again to resume.');
  expect(await press(page, 'Upload', file)).toBe(
    `Accepted: ${size} bytes, resumed after 20,971,520 bytes`,
  );
  await page.reload();
  expect(await press(page, 'Download')).toBe(`Verified: ${size} bytes`);
  expect((await saved(page)).equals(data)).toBe(true);

  const ranges = [];
  page.on('request', (each) => each.method() === 'GET' && ranges.push(each.headers().range));
  await page.getByLabel('From byte').fill(`${5 * MIB + 3}`);
  await page.getByLabel('To before byte').fill(`${5 * MIB + 103}`);
  expect(await press(page, 'Download')).toBe('Verified: 100 bytes');
  expect(ranges.slice(2)).toEqual([`bytes=${44 + 5 * (MIB + 16)}-${43 + 6 * (MIB + 16)}`]);
  expect(await saved(page)).toEqual(data.subarray(5 * MIB + 3, 5 * MIB + 103));
});

test('a tampered chunk is refused both ways, and a changed file starts anew', async () => {
  const [{ url, origin }, page] = [await startExample(), await newPage()];
  const file = fileOf(randomBytes(3 * MIB));
  const refusal = (index) => `Refused: the server says that chunk ${index} is not authentic`;
  await page.goto(url);
  const held = await uploadUntil(page, file, 1);
  await page.getByLabel('Tamper').check();
  await held.continue();
  expect(await page.textContent('#verdict.refused')).toBe(refusal(2));
  await page.getByLabel('Tamper').uncheck();
  expect(await press(page, 'Upload')).toMatch(/^Accepted.*resumed after 2,097,152 bytes$/);

  await page.getByLabel('Tamper').check();
  expect(await press(page, 'Download')).toMatch(/^Refused: .*not authentic/);
  expect(await page.isVisible('#save')).toBe(false);
  await page.getByLabel('Tamper').uncheck();

  appendFileSync(file, 'more');
  await page.reload();
  expect(await press(page, 'Upload', file)).toBe('Accepted: 3,145,732 bytes');
  expect(await press(page, 'Upload', fileOf(''))).toBe('Accepted: 0 bytes');
  expect(await press(page, 'Download')).toBe('Verified: 0 bytes');
  await page.goto(`${origin}/#${'01'.repeat(32)}`);
  expect(await press(page, 'Upload', fileOf('new'))).toBe(refusal(0));
});

test('a slow upload does not overwrite a later verdict', async () => {
  const [{ url }, page] = [await startExample(), await newPage()];
  await page.goto(url);
  const held = await uploadUntil(page, fileOf('slow'), 0);
  await page.getByLabel('Tamper').check();
  const verdict = await press(page, 'Upload', fileOf('later'));
  await held.fulfill({ status: 204 });
  await page.waitForTimeout(300);
  expect([verdict.slice(0, 7), await page.textContent('#verdict')]).toEqual(['Refused', verdict]);
});

test('a missing or cut key is reported at once', async () => {
  const [{ url, origin }, page] = [await startExample(), await newPage()];
  for (const [address, text] of [
    [origin, 'No key'],
    [url.slice(0, -2), 'The key is cut short'],
    [url, 'Pick a file'],
  ]) {
    await page.goto(address);
    await page.locator('#verdict', { hasText: text }).waitFor();
    expect(await page.getByLabel('File').isEnabled()).toBe(address === url);
  }
});

test('the server writes only an authentic chunk in its turn, and outlives a broken one', async () => {
  const { origin, key } = await startExample();
  const id = createHash('sha256').update('id').digest('hex');
  const url = `${origin}/files/${id}`;
  const headers = { Expect: '100-continue', 'Content-Length': 9 };
  const broken = request(`${url}/0`, { method: 'PUT', headers });
  await once(broken, 'continue');
  await once(broken.destroy(), 'error');

  const [own, other] = [0, 1].map(() => chunks(key, { context: id, chunkSize: MIB }));
  const chunk = new Uint8Array(MIB);
  async function put(index, { stream = own, body = chunk, ...changed } = {}) {
    const signed = {
      'X-Header': hex(stream.header),
      'X-Tag': stream.tag(index, chunk, false, 'hex'),
    };
    const init = { method: 'PUT', body, headers: { ...signed, ...changed } };
    return (await fetch(`${url}/${index}`, init)).status;
  }
  expect(await put(1)).toBe(409);
  expect(await put(0, { body: chunk.with(5, 1) })).toBe(403);
  expect(await put(0, { 'X-Tag': 'not hex' })).toBe(403);
  expect(await put(0, { 'X-Last': 'true' })).toBe(403);
  expect(await put(0, { 'X-Header': '00' })).toBe(400);
  expect(await put(0, { body: new Uint8Array(MIB + 1) })).toBe(413);
  expect((await fetch(url)).status).toBe(404);

  expect([await put(0), await put(0), await put(2)]).toEqual([204, 204, 409]);
  expect([await put(0, { stream: other }), await put(1, { stream: other })]).toEqual([409, 409]);
  expect((await (await fetch(url)).arrayBuffer()).byteLength).toBe(44 + MIB + 16);
});
