// Starts `npm run example`, and uses its page as a visitor would.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startUntil, temporaryFolder } from './process.js';

export async function startExample() {
  const args = ['--import', 'tsx', 'scripts/example.ts'];
  const pattern = /(http:\/\/127\.0\.0\.1:\d+)\/#(\w+)/;
  const [url, origin, key] = await startUntil(pattern, process.execPath, args);
  return { url, origin, key: Buffer.from(key, 'hex') };
}

export function fileOf(contents, name = 'a.bin') {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, contents);
  return path;
}

export const click = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function press(page, name, file) {
  if (file) await page.getByLabel('File').setInputFiles(file);
  await click(page, name);
  return page.locator('#verdict.accepted, #verdict.refused').textContent();
}

export async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  return readFileSync(await download.path());
}

/** Starts an upload, and gives the request for this chunk, which is held back. */
export async function uploadUntil(page, file, index) {
  let hold;
  const held = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route(`**/files/*/${index}`, hold, { times: 1 });
  await page.getByLabel('File').setInputFiles(file);
  await click(page, 'Upload');
  return held;
}
