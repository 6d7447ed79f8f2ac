// `npm run example`, used as a visitor would use it.
import { once } from 'node:events';
import { request } from 'node:http';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { useChromium } from '../support/browser.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { startUntil } from '../support/process.js';

const newPage = useChromium();
const native = backends.find(({ name }) => name.startsWith('native')).name;

async function startExample() {
  const args = ['--import', 'tsx', 'scripts/example.ts'];
  const [url, origin, key] = await startUntil(
    /(http:\/\/127\.0\.0\.1:\d+)\/#(\w+)/,
    process.execPath,
    args,
  );
  return { url, origin, tagOf: (bytes) => hex(mac(Buffer.from(key, 'hex'), bytes)) };
}

async function press(page, name) {
  await page.getByRole('button', { name }).click();
  const verdict = await page.locator('#verdict.accepted, #verdict.refused').textContent();
  return [verdict, await page.locator('#tag').textContent()];
}

test('the page signs on Wasm, and the server verifies natively and refuses tampering', async () => {
  const { url, origin, tagOf } = await startExample();
  const [message, file] = ['Gebühren 2026 3 €', pattern('lcg', 300_001)];
  const shown = (verdict, bytes) => [
    `${verdict} bytes, checked on ${native}`,
    `Tag ${tagOf(bytes)}, made on wasm-simd128`,
  ];
  const page = await newPage();
  await page.goto(url);
  await page.getByLabel('Message').fill(message);
  await page.getByLabel('File').setInputFiles({
    name: 'a.bin',
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(file),
  });
  expect(await press(page, 'Send message')).toEqual(shown('Accepted: 20', utf8(message)));
  expect(await press(page, 'Send file')).toEqual(shown('Accepted: 300,001', file));

  await page.getByLabel('Tamper').check();
  expect(await press(page, 'Send message')).toEqual(shown('Refused: 21', utf8(message)));
  expect(await press(page, 'Send file')).toEqual(shown('Refused: 300,002', file));

  await page.goto(`${origin}/#${'00'.repeat(32)}`);
  await page.getByLabel('Tamper').uncheck();
  expect((await press(page, 'Send message'))[0]).toMatch(/^Refused: 20 bytes/);
  await page.goto(origin);
  expect(await press(page, 'Send message')).toEqual([expect.stringContaining('No key'), '']);
});

test('the server outlives a broken upload, and refuses a changed byte or a bad tag', async () => {
  const { origin, tagOf } = await startExample();
  const url = `${origin}/verify`;
  const broken = request(url, { method: 'POST', headers: { Expect: '100-continue' } });
  await once(broken, 'continue');
  await once(broken.destroy(), 'error');

  const status = async (body, headers) =>
    (await fetch(url, { method: 'POST', body, headers })).status;
  const signed = { 'X-Tag': tagOf(utf8('pay 10')) };
  expect(await status('pay 10', signed)).toBe(200);
  expect(await status('pay 90', signed)).toBe(403);
  expect(await status('pay 10', { 'X-Tag': 'not hex' })).toBe(403);
  expect(await status('pay 10', {})).toBe(403);
});
