// The dashboard's runs: measuring, saving and loading.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  answerOn,
  choose,
  chosenIn,
  fileOf,
  goTo,
  inEachBrowser,
  load,
  press,
  RECORDED,
  saveLast,
  served,
  shows,
  texts,
} from '../support/dashboard.js';
import { provided } from '../support/provided.js';
import { SAMPLE, withMember } from '../support/results.js';

/** The recorded run in Chromium of that release, cut to `mac` and two sizes. */
const RELEASED = readFileSync(join(import.meta.dirname, 'saved-by-0.1.0.json'), 'utf8');

const OWN_RUNS = `#runs li:nth-child(n + ${Object.keys(RECORDED).length + 1})`;
const ownRuns = async (page) =>
  (await texts(page, `${OWN_RUNS} h3 small`)).map((text) => text.split(', ')[0]);
const OTHER = withMember('date', '2026-12-30T12:00:00.000Z');

const progressed = (page, share) =>
  page.waitForFunction((least) => document.querySelector('progress').value > least, share);

/** Counts the page's workers in `workers`. A run starts several, one after another. */
const countWorkers = (page) =>
  page.evaluate(() => {
    const workers = { running: 0, mostAtOnce: 0 };
    class Counted extends Worker {
      constructor(...args) {
        super(...args);
        workers.mostAtOnce = Math.max(workers.mostAtOnce, ++workers.running);
      }
      terminate() {
        workers.running--;
        super.terminate();
      }
    }
    Object.assign(window, { workers, Worker: Counted });
  });

inEachBrowser((open, name) => {
  test('a live run answers, is saved under its name, and answers again once loaded', async ({
    skip,
  }) => {
    // Its only peer is a crate.
    provided('crates', skip);
    const page = await open();
    await page.selectOption('#job', 'siphash13');
    await page.selectOption('#size', '65536');
    await press(page, 'Run it');
    await progressed(page, 0);
    await shows(page, '#status', 'Done.');
    expect(await page.textContent('#runtime :checked')).toMatch(/, your run of siphash13, \d{4}-/);
    const answer = await texts(page, '#sentence, #facts');
    expect(answer[0]).toMatch(`At 64 KiB in ${name}, siphash13 `);

    const saved = await saveLast(page);
    const { lines, ...facts } = saved.results;
    expect(saved.name).toMatch(new RegExp(`^brwhash-siphash13-${name}-[\\d-]+\\.json$`));
    expect(facts).toMatchObject({ runtime: { name }, complete: true, skipped: [] });
    expect(lines.map(({ id, points }) => [id, points[0].bytes, points.at(-1).bytes])).toEqual(
      ['wasm-simd128', 'wasm-scalar', 'Rust siphasher'].map((owner) => [
        `siphash13/${owner}/new`,
        ...[16, 2 ** 24],
      ]),
    );

    await press(page, 'Remove');
    await load(page, saved.bytes, saved.name);
    await page.selectOption('#size', '65536');
    expect(await texts(page, '#sentence, #facts')).toEqual(answer);
    expect(await page.locator('.bar').count()).toBe(3);
  });

  test.for([390, 1280])('at %i px a double click starts one run of a task', async (width) => {
    const page = await open();
    await page.setViewportSize({ width, height: 740 });
    await countWorkers(page);
    const choosers = [];
    page.on('filechooser', (chooser) => choosers.push(chooser));
    await page.selectOption('#job', 'sign-token-verify');
    await page.dblclick('#run-one', { delay: 20 });
    await shows(page, '#status', /Done|Stopped/);
    expect(await page.textContent('#status')).toBe('Done.');
    expect(await page.textContent('#sentence')).toMatch(new RegExp(`in ${name}, verify .* jose`));
    expect(await page.evaluate('workers')).toEqual({ running: 0, mostAtOnce: 1 });
    expect(choosers).toEqual([]);
  });

  test('Stop ends the worker, and keeps the sizes that are done', async () => {
    const page = await open();
    await countWorkers(page);
    await page.dblclick('#run-all');
    await progressed(page, 0.04);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await shows(page, '#status', 'Stopped. The sizes that were done are shown.');
    expect(await page.evaluate('workers')).toEqual({ running: 0, mostAtOnce: 1 });
    expect((await saveLast(page)).results.complete).toBe(false);
  });

  test('with --no-rust those peers are listed as skipped, and nothing is missing', async () => {
    const page = await open(await served('--no-rust'));
    await page.selectOption('#job', 'siphash13');
    await press(page, 'Run it');
    await shows(page, '#status', 'Done.');
    expect((await answerOn(page))[1]).toBe('This run has no peer for it.');
    expect(await page.textContent('#runs')).toContain('the Rust peers are not built');
  });

  test('what release 0.1.0 saved is answered from, and is saved unchanged', async () => {
    const page = await open();
    await load(page, RELEASED);
    expect((await answerOn(page))[0]).toMatch(
      /^At 1 KiB in Chromium, mac is [\d.]+× as fast as Web/,
    );
    expect(await page.textContent('#facts')).toContain('AMD EPYC (Zen 5)');
    expect((await saveLast(page)).results).toEqual(JSON.parse(RELEASED));
    await load(page, SAMPLE, 'sample.json');
    expect((await saveLast(page)).results).toEqual(JSON.parse(SAMPLE));
  });

  test('a malformed file gets a message, and costs no other results', async () => {
    const page = await open();
    const wrong = withMember('lines.0.points.0.nanoseconds', 'fast');
    const files = [fileOf('a.json', '{'), fileOf('b.json', SAMPLE), fileOf('c.json', wrong)];
    await choose(
      page,
      'Load JSON',
      ...files,
      fileOf('d.json', withMember('lines.0.backend', null)),
    );
    await shows(page, '#problem', 'd.json was not loaded: it times nothing of brwhash');
    expect(await page.textContent('#problem')).toMatch(
      /^a.json was not loaded: it is not JSON.*\nc.json .*lines.0.points.0.nanoseconds must be a number/,
    );
    expect(await ownRuns(page)).toEqual(['b.json']);
  });

  test('on a phone a double click on Remove removes one run', async ({ skip }) => {
    skip(name === 'Firefox', 'Playwright sends Firefox two single clicks');
    const page = await open();
    await page.setViewportSize({ width: 390, height: 740 });
    await load(page, SAMPLE, 'a.json');
    await load(page, OTHER, 'b.json');
    await page.getByRole('button', { name: 'Remove' }).first().dblclick();
    expect(await ownRuns(page)).toEqual(['b.json']);
  });

  test('a live run and a loaded file survive a reload, until they are removed', async () => {
    const page = await open('#job=sign-token-verify');
    await press(page, 'Run it');
    await shows(page, '#status', 'Done.');
    const state = async () => [
      await chosenIn(page, 'runtime'),
      await texts(page, '#sentence, #facts'),
    ];
    const live = await state();
    expect(live[0][0]).toContain('your run of sign-token-verify');
    await page.reload();
    expect(await state()).toEqual(live);

    await load(page, SAMPLE);
    await page.reload();
    expect(await ownRuns(page)).toEqual(['your run of sign-token-verify', 'mine.json']);
    expect((await saveLast(page)).results).toEqual(JSON.parse(SAMPLE));
    await press(page, 'Remove');
    await page.reload();
    expect(await ownRuns(page)).toEqual(['your run of sign-token-verify']);
    expect(await texts(page, '#fallbacks, #unstored')).toEqual(['', '']);
  });

  test('runs get names that differ, and the same results are not listed twice', async () => {
    const page = await open();
    const sameTime = withMember('lines.0.points.0.nanoseconds', 101);
    const files = [SAMPLE, OTHER, sameTime].map((json) => fileOf('a.json', json));
    await choose(page, 'Load JSON', ...files, fileOf('copy.json', SAMPLE));
    await shows(page, '#problem', 'copy.json is already here, as Node 20.0.0, a.json, 2026-12-');
    const names = (await texts(page, '#runtime option')).filter((text) => text.includes('.json'));
    expect([names.length, new Set(names).size]).toEqual([3, 3]);
    expect(names[1]).toMatch(/^Node 20.0.0, a.json, 2026-12-3\d \d\d:\d\d:00$/);
  });

  const refuse = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  function fill() {
    for (let [size, i] = [2 ** 22, 0]; size >= 1; i++) {
      try {
        localStorage.setItem(`filler ${i}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  }

  test.for([
    ['does not let the page store it', refuse],
    ['storage is full', fill],
  ])(
    'a run that is not stored can be saved, and the page says why: %s',
    async ([reason, spoil]) => {
      const page = await open('', (blank) => blank.addInitScript(spoil));
      await load(page, SAMPLE);
      expect(await page.textContent('#sentence')).toContain('poly1305');
      expect(await page.innerText('#unstored')).toMatch(
        new RegExp(`mine.json.* will be lost.*${reason}`),
      );
      // There the list of runs is hidden, so the warning's own button is pressed.
      await goTo(page, 'Try it');
      expect((await saveLast(page)).results).toEqual(JSON.parse(SAMPLE));
      await goTo(page, 'One result');
      await press(page, 'Remove');
      expect(await page.textContent('#unstored')).toBe('');
    },
  );

  test('a damaged stored run is reported, can be removed, and costs no other', async () => {
    const page = await open();
    await load(page, SAMPLE, 'a.json');
    await load(page, OTHER, 'b.json');
    for (const [damage, reason] of [
      [['"points"', '"pints"'], 'lines.0.points is missing'],
      [['{', '{{'], 'it is not JSON'],
      [['\n', ''], 'it is empty'],
    ]) {
      await page.evaluate((damage) => {
        const [key, item] = Object.entries(localStorage).find(([, text]) =>
          text.includes('b.json'),
        );
        localStorage.setItem(key, item.replace(...damage));
      }, damage);
      await page.reload();
      expect(await page.textContent('#runs .problem')).toContain(`cannot be read: ${reason}`);
      expect(await ownRuns(page)).toEqual(['a.json']);
    }
    await page.locator('#runs li:has(.problem) button').click();
    await page.reload();
    expect(await page.locator(OWN_RUNS).count()).toBe(1);
  });
});
