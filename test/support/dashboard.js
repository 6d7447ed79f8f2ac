// Opens the dashboard, and works its controls.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, vi } from 'vitest';
import { parseResults } from '../../bench/suite/results.ts';
import { useBrowser } from './browser.js';
import { startUntil } from './process.js';

export const SCRIPT = ['--import', 'tsx', 'scripts/dashboard.ts'];

const downloadsPath = join(tmpdir(), `brwhash-downloads-${crypto.randomUUID()}`);

export const served = async (...args) =>
  (await startUntil(/^Open (\S+)/, process.execPath, [...SCRIPT, ...args]))[1];

/**
 * `tests` gets a function that opens the page. An error there, even a logged one, fails the test.
 * The tests of a file share one server, since each start bundles the page again.
 */
export function inEachBrowser(tests) {
  let origin;
  let stop;
  beforeAll(async () => {
    const onFinished = (action) => {
      stop = action;
    };
    [, origin] = await startUntil(/^Open (\S+)/, process.execPath, SCRIPT, { onFinished });
  });
  afterAll(() => stop?.());
  afterAll(() => rmSync(downloadsPath, { recursive: true, force: true }));
  describe.each(['Chromium', 'Firefox'])('in %s', (name) => {
    const newPage = useBrowser(name.toLowerCase(), { downloadsPath });
    async function open(url) {
      const page = await newPage();
      const errors = [];
      page.on('pageerror', ({ message }) => errors.push(message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('response', (reply) => reply.status() >= 400 && errors.push(reply.url()));
      // Firefox takes a while to start reporting these.
      page.on('filechooser', () => {});
      onTestFinished(() => expect(errors).toEqual([]));
      await page.goto(url ?? origin);
      return page;
    }
    tests(open, name);
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const answerOn = (page) => texts(page, '#sentence, #fastest');
export const press = (page, name) => page.getByRole('button', { name }).last().click();
export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const fileOf = (name, bytes) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(bytes),
});

const isFirefox = (page) => page.context().browser().browserType().name() !== 'chromium';

/** Playwright reports only a page's first picker in Firefox, so there the button's input is filled. */
export async function choose(page, name, ...files) {
  if (isFirefox(page))
    return page.locator(`button:has-text("${name}") + input`).setInputFiles(files);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, name)]);
  await chooser.setFiles(files);
}

export async function load(page, json, name = 'mine.json') {
  await choose(page, 'Load JSON', fileOf(name, json));
  await shows(page, '#runs', name.slice(-16));
}

/** Playwright reports no download from Firefox, so there the file is looked for. */
async function downloaded(page) {
  if (!isFirefox(page)) {
    const download = await page.waitForEvent('download');
    return [download.suggestedFilename(), await download.path()];
  }
  rmSync(downloadsPath, { recursive: true, force: true });
  mkdirSync(downloadsPath);
  const whole = () => {
    const name = readdirSync(downloadsPath).find((each) => each.endsWith('.json'));
    JSON.parse(readFileSync(join(downloadsPath, name)));
    return [name, join(downloadsPath, name)];
  };
  return vi.waitFor(whole, 60_000);
}

export async function saveLast(page) {
  const [[name, path]] = await Promise.all([downloaded(page), press(page, 'Save JSON')]);
  const bytes = readFileSync(path);
  return { name, bytes, results: parseResults(bytes) };
}
