// npm run dashboard, used as a visitor would use it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { parseResults } from '../../bench/suite/results.ts';
import { mac } from '../reference/mac.js';
import { siphash } from '../reference/sip.js';
import { useChromium } from '../support/browser.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { node, root, startUntil, temporaryFolder } from '../support/process.js';
import { changed, SAMPLE, withMember } from '../support/results.js';

const newPage = useChromium();
const SCRIPT = ['--import', 'tsx', 'scripts/dashboard.ts'];
const RECORDED = ['node', 'chromium'].map((name) =>
  JSON.parse(readFileSync(join(root, `bench/results/${name}.json`), 'utf8')),
);

/** An uncaught error, or a breach of the page's policy, fails the test. */
async function open(address) {
  const url = address ?? (await startUntil(/^Open (\S+)/, process.execPath, SCRIPT))[1];
  const page = await newPage();
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(url);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const press = (page, name) => page.getByRole('button', { name }).last().click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const fileOf = (name, bytes) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });

async function choose(page, button, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)]);
  await chooser.setFiles(files);
}

async function saveLast(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save JSON')]);
  return parseResults(readFileSync(await download.path()));
}

/** Leaves a file's results alone on the page. */
async function showOnly(page, json, algorithm = 'poly1305') {
  for (const _ of RECORDED) await press(page, 'Remove');
  await choose(page, 'Load JSON', fileOf('mine.json', json));
  await shows(page, '#runs', 'mine.json');
  await page.selectOption('#algorithm', algorithm);
}

test('its static files open from a folder on the recorded results, side by side', async () => {
  const folder = temporaryFolder();
  expect(node([...SCRIPT, '--out', folder]).status).toBe(0);
  const page = await open(pathToFileURL(join(folder, 'index.html')).href);
  const titles = RECORDED.map(
    ({ runtime, machine }) => `${runtime.name} ${runtime.version} on ${machine.cpu} Recorded`,
  );
  for (const id of ['runs', 'throughput-charts', 'short-charts']) {
    expect(await texts(page, `#${id} h3`)).toEqual(titles);
  }
  const charts = await page.locator('#throughput-charts svg').all();
  const [left, right] = await Promise.all(charts.map((chart) => chart.boundingBox()));
  expect(right.x).toBeGreaterThan(left.x + left.width);
  expect(await charts[0].textContent()).toMatch(/16 B.*256 B.*4 KiB.*64 KiB.*1 MiB.*16 MiB/s);

  await press(page, 'Run mac');
  await shows(page, '#problem', 'Serve it over HTTP');
});

test('each line says what kind of function it is', async () => {
  const page = await open();
  await page.selectOption('#algorithm', 'hash2l128');
  const kindsIn = async (selector) =>
    new Set((await texts(page, selector)).map((text) => text.replace(/, .* (?=one-|univ)/, ': ')));
  expect(await kindsIn('.legend li')).toEqual(
    new Set([
      'hash2l128: universal hash, not a MAC',
      'ghash: universal hash, not a MAC',
      'poly1305: one-time MAC',
    ]),
  );
  const bars = (await texts(page, '#short-charts text')).filter((text) => text.includes('±'));
  expect(bars).toHaveLength(await page.locator('.legend li').count());
  for (const bar of bars) expect(bar).toMatch(/· (one-time MAC|universal hash, not a MAC)$/);
  const rows = await page.locator('#ratio-table tbody tr').count();
  expect(await page.locator('#ratio-table .kind').count()).toBe(2 * rows);
});

test('tasks are in the table of every function, and stay out of the charts', async () => {
  const page = await open();
  const json = changed(({ lines }) => {
    const [ours, peer] = lines.map((line) => ({ ...line, id: `${line.id}/t`, task: 't' }));
    lines.push({ ...ours, call: 'a batch', peers: [peer.id] }, peer);
  });
  await showOnly(page, json);
  expect(await page.locator('.legend li').count()).toBe(3);
  expect(await page.textContent('#ratio-table')).not.toContain('a batch');
  await page.check('#every-function');
  expect(await page.textContent('#ratio-table')).toContain('a batch');
});

test('loaded results give their ratios, sort by keyboard, and are saved unchanged', async () => {
  const page = await open();
  await showOnly(page, SAMPLE);
  const cells = () => texts(page, '#ratio-table td.number');
  const noble = ['▲ 3.00×±0%', '▲ 4.00×±0%', '▲ 4.00×±0%'];
  const sodium = ['▲ 5.00×±0%', '≈ 1.05×±10%', '▼ 0.50×±0%'];
  expect(await cells()).toEqual([...noble, ...sodium]);

  await page.getByRole('button', { name: '4 KiB' }).focus();
  await page.keyboard.press('Enter');
  expect(await cells()).toEqual([...sodium, ...noble]);
  await page.keyboard.press('Space');
  expect(await cells()).toEqual([...noble, ...sodium]);
  expect(await texts(page, 'th[aria-sort=descending]')).toEqual(['4 KiB']);

  await page.getByLabel('Only rows with a loss').check();
  expect(await cells()).toEqual(sodium);
  expect(await saveLast(page)).toEqual(JSON.parse(SAMPLE));
});

test('a malformed file gets a message, and costs no other results', async () => {
  const page = await open();
  const wrong = withMember('lines.0.points.0.nanoseconds', 'fast');
  const files = [fileOf('a.json', '{'), fileOf('b.json', SAMPLE), fileOf('c.json', wrong)];
  await choose(page, 'Load JSON', ...files);
  await shows(page, '#problem', 'c.json');
  expect(await page.textContent('#problem')).toMatch(
    /^a.json was not loaded: it is not JSON.*\nc.json .*lines.0.points.0.nanoseconds must be a number/,
  );
  expect(await texts(page, '#runs h3 small')).toEqual(['Recorded', 'Recorded', 'b.json']);
});

test('text from a file stays text', async () => {
  const markup = '<u id="planted">x</u>';
  const page = await open();
  const json = changed((results) => {
    results.machine.cpu = results.runtime.name = results.skipped[0].reason = markup;
    results.lines[0].backend = markup;
    for (const line of results.lines) line.algorithm = line.library = line.call = markup;
  });
  await showOnly(page, json, markup);
  await page.locator('#throughput-charts svg').hover();
  await shows(page, '#throughput-charts [role=img] .tick', markup);
  for (const id of ['runs', 'algorithm', 'short-charts', 'ratio-table']) {
    expect(await page.textContent(`#${id}`)).toContain(markup);
  }
  expect(await page.locator('#planted').count()).toBe(0);
});

test('a live run takes a worker, shows progress, and joins the other results', async () => {
  const page = await open();
  await page.selectOption('#algorithm', 'siphash13');
  await Promise.all([page.waitForEvent('worker'), press(page, 'Run siphash13')]);
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  await shows(page, '#status', 'Done.');
  expect(await page.locator('#throughput-charts svg').count()).toBe(3);

  const { lines, ...facts } = await saveLast(page);
  expect(facts).toMatchObject({ runtime: { name: 'Chromium' }, complete: true, skipped: [] });
  expect(lines.map(({ id, points }) => [id, points[0].bytes, points.at(-1).bytes])).toEqual(
    ['wasm-simd128', 'wasm-scalar', 'Rust siphasher'].map((owner) => [
      `siphash13/${owner}/new`,
      ...[16, 2 ** 24],
    ]),
  );
});

test('Stop ends the worker, and keeps the sizes that are done', async () => {
  const page = await open();
  const [worker] = await Promise.all([page.waitForEvent('worker'), press(page, 'Run every')]);
  await page.waitForFunction(() => document.querySelector('progress').value > 0.04);
  // The button has the focus.
  await Promise.all([
    new Promise((done) => worker.on('close', done)),
    page.keyboard.press('Enter'),
  ]);
  await shows(page, '#status', 'Stopped. The sizes that were done are shown.');
  await expect.poll(() => page.workers(), { timeout: 60_000 }).toEqual([]);
  expect((await saveLast(page)).complete).toBe(false);
});

test('"try it" tags text and files, and verifies', async () => {
  const page = await open();
  const keyNow = async () => Buffer.from(await page.inputValue('#key'), 'hex');
  const first = await keyNow();
  await press(page, 'New key');
  const key = await keyNow();
  expect(key).not.toEqual(first);

  await page.fill('#message', 'Aü€🔑');
  expect(await page.textContent('#tag')).toBe(hex(mac(key, utf8('Aü€🔑'))));
  await press(page, 'Use the tag above');
  expect(await page.textContent('#verdict')).toMatch(/^Valid/);
  await page.fill('#message', 'Aü€');
  expect(await page.textContent('#verdict')).toMatch(/^Not valid/);

  const long = pattern('lcg', 2 ** 20 + 5);
  await choose(page, 'Choose a file', fileOf('long.bin', long));
  await shows(page, '#tag', hex(mac(key, long)));

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['dropped'], 'dropped.txt'));
    return transfer;
  });
  await page.dispatchEvent('#try', 'drop', { dataTransfer });
  await shows(page, '#tag', hex(mac(key, utf8('dropped'))));

  await press(page, 'Back to the text');
  await page.selectOption('#try-algorithm', 'siphash24');
  expect(await page.textContent('#tag')).toBe(hex(siphash(2, 4)(await keyNow(), utf8('Aü€'))));

  await page.fill('#key', 'abcd');
  expect(await page.textContent('#try-problem')).toContain('key must be 16 bytes');
  expect(await texts(page, '#tag, #verdict')).toEqual(['', '']);
  expect(await texts(page, '#try-algorithm option')).not.toContain('poly1305');
});

test('it fits a phone, follows dark mode, and Tab reaches every control', async () => {
  const page = await open();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.waitForFunction(() => document.documentElement.scrollWidth === innerWidth);

  const inks = () =>
    page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      document.querySelector('#throughput-charts text').getAttribute('fill'),
    ]);
  const [paper, ink] = await inks();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => (await inks())[1], { timeout: 60_000 }).not.toBe(ink);
  expect((await inks())[0]).not.toBe(paper);

  const controls = page.locator('a, button, input, select, textarea').filter({ visible: true });
  await page.evaluate(() =>
    addEventListener('focusin', ({ target }) => target.classList.add('reached')),
  );
  // A browser also stops at whatever scrolls.
  for (let left = (await controls.count()) + 3; left > 0; left--) await page.keyboard.press('Tab');
  const missed = controls.and(page.locator(':not(.reached)'));
  expect(await missed.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML))).toEqual([]);
});
