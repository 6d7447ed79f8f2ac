// Opens the dashboard, and works its controls.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, vi } from 'vitest';
import { RECORDED as PATHS } from '../../bench/results/pages.ts';
import { parseResults } from '../../bench/suite/results.ts';
import { useBrowser } from './browser.js';
import { root, startUntil } from './process.js';
import { changed } from './results.js';

export const SCRIPT = ['--import', 'tsx', 'scripts/dashboard.ts'];

/** The recorded runs, by id. */
export const RECORDED = Object.fromEntries(
  Object.entries(PATHS)
    .filter(([id]) => id !== 'papers')
    .map(([id, path]) => [id, JSON.parse(readFileSync(join(root, path), 'utf8'))]),
);

/**
 * A run of `mac`, as JSON. `times` has each line's times at 64 B and at 1 KiB, with our line first.
 * A time is the same in every round, unless it is a list of three rounds.
 */
export const macRun = (times, facts = {}) =>
  changed((results) => {
    const ids = Object.keys(times);
    results.lines = ids.map((id, i) => {
      const [algorithm, library] = id.split('/');
      const points = times[id].map((time, k) => {
        const rounds = Array.isArray(time) ? time : [time, time, time];
        const [low, nanoseconds, high] = rounds.toSorted((a, b) => a - b);
        return { bytes: [64, 1024][k], nanoseconds, low, high, rounds };
      });
      return {
        ...{ ...results.lines[i === 0 ? 0 : 1], id, algorithm, library, kind: 'mac', points },
        ...{ peers: i === 0 ? ids.slice(1) : [], needsNonce: algorithm === 'gmac' },
      };
    });
    Object.assign(results, facts);
  });

const downloadsPath = join(tmpdir(), `brwhash-downloads-${crypto.randomUUID()}`);

export const served = async (...args) =>
  (await startUntil(/^Open (\S+)/, process.execPath, [...SCRIPT, ...args]))[1];

/**
 * `tests` gets a function that opens the page, at a whole address or a hash, in a browser profile
 * of its own. An error there, even a logged one, fails the test.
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
    async function open(url = '', prepare = () => {}) {
      const page = await newPage();
      const errors = [];
      page.on('pageerror', ({ message }) => errors.push(message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('response', (reply) => reply.status() >= 400 && errors.push(reply.url()));
      // Firefox takes a while to start reporting these.
      page.on('filechooser', () => {});
      onTestFinished(() => expect(errors).toEqual([]));
      await prepare(page);
      await page.goto(new URL(url, origin).href);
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
export const chosenIn = (page, ...ids) =>
  Promise.all(ids.map((id) => page.textContent(`#${id} :checked`)));
/** The visible text of each cell, row by row. */
export async function rowsOf(page, id) {
  const rows = await page.locator(`#${id} tbody tr`).all();
  return Promise.all(rows.map((row) => row.locator('td').allInnerTexts()));
}

export async function goTo(page, view) {
  await page.getByRole('link', { name: view, exact: true }).click();
  await shows(page, 'nav [aria-current]', view);
}

/** Follows the address, and waits until the page has handled it. */
export const navigate = (page, to) =>
  page.evaluate(
    (to) =>
      new Promise((done) => {
        addEventListener('hashchange', () => done(), { once: true });
        if (typeof to === 'number') history.go(to);
        else location.hash = to;
      }),
    to,
  );

/** For `open`: the page gets these runs, as JSON by id, in place of the recorded ones. */
export const recording = (runs) => (page) => {
  const members = Object.entries(runs).map(([id, json]) => `${id}: ${json}`);
  const body = `var recordedRuns = { ${members} };`;
  return page.route('**/recorded.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
};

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
