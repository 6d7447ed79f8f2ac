// The example's encryption, and its page when things go wrong, in Chromium and in Firefox. The page
// reaches the server through a proxy, which can hold back, answer or drop a request.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { click, fileOf, press, startExample } from '../support/example.js';

const MIB = 2 ** 20;

async function startProxy({ origin }) {
  /** `intercept` may take over a request, by resolving to true. */
  const proxy = { intercept: () => false, seen: [] };
  const server = createServer(async (given, response) => {
    const body = Buffer.concat(await given.toArray().catch(() => []));
    const { method, url, headers } = given;
    proxy.seen.push({ method, url, headers, body });
    if (await proxy.intercept(given, response)) return;
    request(origin + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  /** Resolves when this chunk arrives, to a function that lets it go on. */
  const hold = (index) =>
    new Promise((arrived) => {
      proxy.intercept = ({ url }) => {
        if (!url.endsWith(`/${index}`)) return false;
        proxy.intercept = () => false;
        return new Promise((resolve) => arrived(() => resolve(false)));
      };
    });
  return Object.assign(proxy, { hold, origin: `http://127.0.0.1:${server.address().port}` });
}

describe.each(['chromium', 'firefox'])('in %s', (browser) => {
  const newPage = useBrowser(browser);

  async function open() {
    const [page, example] = [await newPage(), await startExample()];
    const proxy = await startProxy(example);
    await page.goto(example.url.replace(example.origin, proxy.origin));
    const verdict = () => page.locator('#verdict.accepted, #verdict.refused').textContent();
    async function uploadUntil(file, index) {
      const held = proxy.hold(index);
      await page.getByLabel('File').setInputFiles(file);
      await click(page, 'Upload');
      return held;
    }
    async function downloaded() {
      expect(await press(page, 'Download')).toMatch(/^Verified/);
      const text = await page.$eval('#save', async ({ href }) =>
        new Uint8Array(await (await fetch(href)).arrayBuffer()).toBase64(),
      );
      return Buffer.from(text, 'base64');
    }
    const reload = () =>
      page.reload().then(() => page.locator('#verdict', { hasText: 'Pick' }).waitFor());
    return { page, proxy, verdict, uploadUntil, downloaded, reload };
  }

  const keptFiles = (page) =>
    page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));

  test('an encrypted upload hides the data and its key, and comes back in any range', async () => {
    const { page, proxy, downloaded, reload } = await open();
    const data = randomBytes(2 * MIB + 77);
    await page.getByLabel('Encrypt').check();
    expect(await press(page, 'Upload', fileOf(data))).toBe('Accepted: 2,097,229 bytes, encrypted');
    expect(await keptFiles(page)).toEqual([]);
    await reload();
    expect((await downloaded()).equals(data)).toBe(true);
    // In Firefox, Playwright's `fill` appends to a number.
    const enter = (label, number) =>
      page.getByLabel(label).evaluate((input, value) => Reflect.set(input, 'value', value), number);
    await enter('From byte', MIB - 400);
    await enter('To before byte', MIB + 9);
    expect((await downloaded()).toString('hex')).toBe(data.toString('hex', MIB - 400, MIB + 9));

    const key = await page.evaluate(() => sessionStorage.getItem('encryption key'));
    const sent = Buffer.concat(proxy.seen.map(({ body }) => body));
    expect(`${sent.subarray(0, 8)}`).toBe('brwencr1');
    for (const secret of [Buffer.from(key, 'hex'), data.subarray(0, 16), data.subarray(-16)]) {
      expect(sent.includes(secret)).toBe(false);
    }
    expect(JSON.stringify(proxy.seen.map(({ url, headers }) => [url, headers]))).not.toContain(key);

    await page.getByLabel('Tamper').check();
    expect(await press(page, 'Download')).toMatch(/^Refused: .*not authentic/);
    await page.getByLabel('Tamper').uncheck();
    await page.getByLabel('Encrypt').check();
    expect(await press(page, 'Upload', fileOf(''))).toBe('Accepted: 0 bytes, encrypted');
    expect(await downloaded()).toHaveLength(0);
  });

  test('the ciphertext of a tab that is gone is removed', async () => {
    const { page, uploadUntil, reload } = await open();
    await page.getByLabel('Encrypt').check();
    await uploadUntil(fileOf(randomBytes(2 * MIB)), 1);
    expect(await keptFiles(page)).toHaveLength(1);
    await page.evaluate(() => sessionStorage.clear());
    await reload();
    await expect.poll(() => keptFiles(page)).toEqual([]);
  });

  const inStorage = (change) => (page) =>
    page.evaluate(`navigator.storage.getDirectory().then(async (folder) => {
      const [[name, file]] = await Array.fromAsync(folder.entries()); ${change} })`);
  test.each([
    ['is kept', () => {}, ', resumed after 2,097,152 bytes'],
    ['is gone', inStorage('await folder.removeEntry(name)'), ''],
    [
      'is damaged',
      inStorage(`const writer = await file.createWritable({ keepExistingData: true });
        await writer.truncate(3e6); await writer.close()`),
      '',
    ],
    ['is of another version', (_, file, data) => writeFileSync(file, data.reverse()), ''],
  ])('an encrypted upload goes on if its ciphertext %s', async (_, change, resumed) => {
    const { page, proxy, uploadUntil, downloaded, reload } = await open();
    const data = randomBytes(4 * MIB);
    const file = fileOf(data);
    await page.getByLabel('Encrypt').check();
    await uploadUntil(file, 2);
    await reload();
    expect(await page.textContent('#verdict')).toBe('Pick a.bin again to resume.');
    await change(page, file, data);
    expect(await press(page, 'Upload', file)).toBe(
      `Accepted: 4,194,304 bytes, encrypted${resumed}`,
    );
    expect((await downloaded()).equals(data)).toBe(true);
    const starts = proxy.seen.filter(({ url }) => url.endsWith('/0'));
    const salts = starts.map(({ body }) => body.toString('hex', 12, 44));
    expect(new Set(salts).size).toBe(resumed ? 1 : 2);
  });

  test('a file that is replaced in mid-upload, with its size and time, is never mixed', async () => {
    const { page, verdict, uploadUntil, downloaded } = await open();
    const [first, second] = [randomBytes(3 * MIB), randomBytes(3 * MIB)];
    const file = fileOf(first);
    const put = (data) => [writeFileSync(file, data), utimesSync(file, 1e9, 1e9)];
    put(first);
    const release = await uploadUntil(file, 0);
    put(second);
    release();
    expect(await verdict()).toMatch(/^Failed: a.bin has changed.* Pick it again/);
    put(first);
    expect(await press(page, 'Upload', file)).toMatch(/^Accepted.*resumed after 1,048,576 bytes$/);
    expect((await downloaded()).equals(first)).toBe(true);
  });

  test.each(['the same', 'another'])(
    'a refused upload of %s file leaves the stored one',
    async (which) => {
      const { page, downloaded, reload } = await open();
      const data = randomBytes(2 * MIB + 5);
      const file = fileOf(data);
      await press(page, 'Upload', file);
      await page.getByLabel('Tamper').check();
      const next = which === 'another' ? fileOf(randomBytes(2 * MIB), 'b.bin') : file;
      expect(await press(page, 'Upload', next)).toMatch(/^Refused: .*not authentic/);
      await page.getByLabel('Tamper').uncheck();
      expect((await downloaded()).equals(data)).toBe(true);
      await reload();
      expect(await page.textContent('#verdict')).toBe('Pick a file.');
      expect((await downloaded()).equals(data)).toBe(true);
    },
  );

  test('a download says that it has stopped an upload', async () => {
    const { page, uploadUntil, downloaded } = await open();
    await press(page, 'Upload', fileOf('stored'));
    const large = fileOf(randomBytes(3 * MIB), 'large.bin');
    await uploadUntil(large, 1);
    expect(`${await downloaded()}`).toBe('stored');
    expect(await page.textContent('#stopped')).toContain('The earlier upload was stopped.');
    expect(await press(page, 'Upload')).toMatch(/^Accepted.*resumed after 1,048,576 bytes$/);
    expect(await page.textContent('#stopped')).toBe('');
  });

  test.each([
    ['grows', (file) => appendFileSync(file, 'more'), 'has changed'],
    ['shrinks', (file) => truncateSync(file, 9), 'has changed'],
    ['is deleted', rmSync, 'was moved or deleted'],
  ])('a picked file that %s is named as the cause', async (_, change, cause) => {
    const { page } = await open();
    const file = fileOf(randomBytes(MIB + 5));
    utimesSync(file, 1e9, 1e9);
    await page.getByLabel('File').setInputFiles(file);
    await page.$eval('#file', ({ files: [{ size, lastModified }] }) => size + lastModified);
    change(file);
    for (const encrypts of [false, true]) {
      await page.getByLabel('Encrypt').setChecked(encrypts);
      expect(await press(page, 'Upload')).toMatch(
        RegExp(`^Failed: a.bin .*${cause}.* Pick it again`),
      );
    }
  });

  test.each([
    ['503', (response) => response.writeHead(503).end(), /unavailable \(status 503\).*again later/],
    ['no answer', (response) => response.destroy(), /cannot be reached. Check your connection/],
  ])('%s is named as the cause, and a retry works', async (_, answer, message) => {
    const { page, proxy, downloaded } = await open();
    await press(page, 'Upload', fileOf('stored'));
    for (const [button, method] of [
      ['Upload', 'HEAD'],
      ['Upload', 'PUT'],
      ['Download', 'HEAD'],
      ['Download', 'GET'],
    ]) {
      proxy.intercept = (given, response) => given.method === method && answer(response);
      expect(await press(page, button), `${button} ${method}`).toMatch(message);
    }
    proxy.intercept = () => false;
    expect(`${await downloaded()}`).toBe('stored');
  });

  test('being offline is named as the cause', async () => {
    const { page } = await open();
    await page.context().setOffline(true);
    expect(await press(page, 'Upload', fileOf('text'))).toMatch(/^Failed: you are offline/);
    await page.context().setOffline(false);
    expect(await press(page, 'Upload')).toBe('Accepted: 4 bytes');
  });
});
