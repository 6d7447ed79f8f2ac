// The dashboard's answer, charts and table, used as a visitor would use them.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import {
  answerOn,
  inEachBrowser,
  load,
  macRun,
  press,
  RECORDED,
  SCRIPT,
  shows,
  texts,
} from '../support/dashboard.js';
import { node, temporaryFolder } from '../support/process.js';
import { changed, SAMPLE } from '../support/results.js';

const MAC_RUN = macRun({
  'mac/brwhash': [100, 200],
  'hmacSha256/noble': [900, 9000],
  'hmacSha256/WebCrypto': [800, 1600],
  'gmac/WebCrypto': [700, 100],
  'blake3/hash-wasm': [100, 3000],
  'blake3/noble': [600, 8000],
});

const curvesOn = (page) => page.locator('.curves path[fill=none][stroke-linejoin=bevel]').count();

inEachBrowser((open, name) => {
  test('its static files open from a folder on an answer, which fits the first screen', async () => {
    const folder = temporaryFolder();
    expect(node([...SCRIPT, '--out', folder]).status).toBe(0);
    const page = await open(pathToFileURL(join(folder, 'index.html')).href);
    expect(await page.textContent('#sentence')).toMatch(
      /^At 1 KiB in Node, mac .* node:crypto's HMAC-SHA-256\.$/,
    );
    const { y, height } = await page.locator('#fastest').boundingBox();
    expect(y + height).toBeLessThan(page.viewportSize().height);

    await page.getByLabel('Every runtime').check();
    expect(await texts(page, '#charts h3')).toEqual(
      Object.values(RECORDED).map(
        ({ runtime, machine }) => `${runtime.name} ${runtime.version} on ${machine.cpu} recorded`,
      ),
    );
    const charts = await page.locator('.curves svg').all();
    const [left, right] = await Promise.all(charts.map((chart) => chart.boundingBox()));
    expect(right.x).toBeGreaterThan(left.x + left.width);
    expect(await charts[0].textContent()).toMatch(/16 B.*256 B.*4 KiB.*64 KiB.*1 MiB.*16 MiB/s);

    await page.selectOption('#size', '64');
    await page.reload();
    expect(await page.textContent('#sentence')).toMatch(/^At 64 B in Node/);

    await press(page, 'Run it');
    await shows(page, '#run-problem', 'Serve it over HTTP');
  });

  test('the answer gives the ratio to what people use, and a tie or a loss to the fastest', async () => {
    const page = await open();
    await load(page, MAC_RUN);
    expect(await answerOn(page)).toEqual([
      "At 1 KiB in Node, mac is 8.00× as fast as WebCrypto's HMAC-SHA-256.",
      "Against the fastest other way, it is slower, at 0.50× the speed of WebCrypto's GMAC (MAC, needs a nonce).",
    ]);
    await page.selectOption('#size', '64');
    expect((await answerOn(page))[1]).toMatch(
      /it ties within the noise, at 1.00× the speed of hash-wasm's keyed BLAKE3\.$/,
    );
  });

  test('the sentence is the ratio of the bars, and a noisy result says so', async () => {
    const page = await open();
    // The median of the rounds' own ratios at 1 KiB is 0.8, which would contradict the bars.
    const [ours, peer] = [
      [100, 200, 1000],
      [80, 400, 800],
    ];
    await load(page, macRun({ 'mac/brwhash': [100, ours], 'hmacSha256/WebCrypto': [300, peer] }));
    expect(await page.textContent('#sentence')).toContain(' 2.00× ');
    const widths = await page.locator('.bar').evaluateAll((all) => all.map((b) => b.style.width));
    expect(widths).toEqual(['100%', '50%']);
    expect(await page.textContent('#noise')).toMatch(/^This result is noisy: against WebCrypto's/);
    expect(await texts(page, 'td.number small')).toEqual(['±0%', expect.stringMatching(/ noisy$/)]);
    expect((await texts(page, '#runs li')).at(-1)).toContain('noisy in 1 of 2 results');
    await page.selectOption('#size', '64');
    expect(await page.textContent('#noise')).toBe('');
  });

  test('the peer that the answer names has a bar, even if baselines are faster', async () => {
    const page = await open();
    const times = { 'mac/brwhash': [100, 100], 'a/the runtime': [1, 9], 'b/the runtime': [9, 1] };
    await load(page, macRun({ ...times, 'hmacSha256/WebCrypto': [900, 900], 'c/noble': [50, 50] }));
    expect(await page.textContent('#fastest')).toContain("noble's c");
    expect(await page.getByLabel('c, noble').isVisible()).toBe(true);
  });

  test('every choice that is offered has figures, and every recorded job is offered', async () => {
    const page = await open();
    const seen = await page.evaluate(() => {
      const each = (id, visit) =>
        Array.from(document.getElementById(id).options, ({ value }) => value).flatMap((value) => {
          const select = Object.assign(document.getElementById(id), { value });
          select.dispatchEvent(new Event('change'));
          return visit(value);
        });
      return each('runtime', () =>
        each('job', (job) =>
          each('output', () => ({
            job,
            sentence: document.getElementById('sentence').textContent,
            isAlone: document.getElementById('fastest').textContent.includes('no peer'),
            bars: document.querySelectorAll('.bar').length,
            ratios: document.querySelectorAll('td.number').length,
          })),
        ),
      );
    });
    const isEmpty = ({ sentence, isAlone, bars, ratios }) =>
      isAlone
        ? !/^At \d.* takes /.test(sentence) || bars < 1
        : !/^At \d.* (as fast as|the speed of) /.test(sentence) || bars < 2 || ratios < 1;
    expect(seen.filter(isEmpty)).toEqual([]);
    const ours = Object.values(RECORDED).flatMap(({ lines }) =>
      lines.filter(({ backend }) => backend),
    );
    const recorded = ours.map(({ task, algorithm }) => task ?? algorithm);
    const needed = ['async-file', 'command-check-many', 'sign-token-verify', 'cipher-encrypt'];
    const offered = await page.locator('#job option').evaluateAll((all) => all.map((o) => o.value));
    expect(new Set(seen.map(({ job }) => job))).toEqual(
      new Set([...offered, ...recorded, ...needed]),
    );
  });

  test('the answer sets encryption beside AES-GCM, and takes no baseline for a rival', async () => {
    const page = await open();
    await page.selectOption('#job', 'cipher-encrypt');
    expect(await page.textContent('#sentence')).toMatch(/ node:crypto's AES-256-GCM\.$/);
    await page.selectOption('#job', 'stream-verify');
    expect(await answerOn(page)).toEqual([expect.stringMatching(/ on createHmac\.$/), '']);
    expect(await page.textContent('#ratio-table')).toContain('only copies');
    await page.selectOption('#job', 'bundle');
    expect(await page.textContent('#facts')).toContain('It ran as wasm-simd128');
  });

  test('a given array is offered only where it was timed, and a job names its runtime', async () => {
    const page = await open();
    await page.selectOption('#job', 'poly1305');
    await page.selectOption('#output', 'given');
    expect(await page.textContent('#ratio-table')).toContain('sodium-native');
    await page.selectOption('#job', 'mac');
    await page.selectOption('#runtime', 'chromium');
    expect(await page.isVisible('#output')).toBe(false);
    expect(await page.textContent('#sentence')).toMatch(/^At 1 KiB in Chromium, mac /);

    await page.selectOption('#job', { label: 'Tag a folder (in Node)' });
    expect(await page.textContent('#sentence')).toMatch(/ in Node, brwhash -r /);
    expect(await page.textContent('#runtime :checked')).toMatch(/^Node/);
    expect(await page.textContent('#run-one')).toBe('This benchmark needs Node');
    await page.selectOption('#job', 'mac');
    expect(await page.textContent('#sentence')).toMatch(/^At 1 KiB in Chromium, mac /);
  });

  test('the charts start with the best few peers, and keep the ticks at another size', async () => {
    const page = await open();
    await load(page, MAC_RUN);
    expect(await page.locator('.bars .name').filter({ visible: true }).allTextContents()).toEqual([
      'gmac, WebCrypto MAC, needs a nonce',
      'mac, brwhash native-avx2 MAC',
      'hmacSha256, WebCrypto MAC',
      'blake3, hash-wasm MAC',
    ]);
    expect(await curvesOn(page)).toBe(4);
    await page.getByLabel('gmac, WebCrypto').uncheck();
    await page.getByLabel('blake3, hash-wasm').uncheck();
    await page.getByText('More peers and back ends (2)').click();
    await page.getByLabel('blake3, noble').check();
    expect(await curvesOn(page)).toBe(3);

    await page.selectOption('#size', '64');
    expect(await curvesOn(page)).toBe(3);
    expect(await page.getByLabel('gmac, WebCrypto').isChecked()).toBe(false);
    expect(await page.getByLabel('blake3, noble').isVisible()).toBe(true);
  });

  test('each line says what kind of function it is', async () => {
    const page = await open();
    await page.selectOption('#job', 'hash2l128');
    expect(await page.textContent('#kind')).toMatch(/^universal hash, not a MAC A building block/);
    const names = await texts(page, '.bars .name');
    expect(new Set(names.map((text) => text.replace(/, .* (?=one-|univ)/, ': ')))).toEqual(
      new Set([
        'hash2l128: universal hash, not a MAC',
        'ghash: universal hash, not a MAC',
        'poly1305: one-time MAC',
      ]),
    );
    const rows = await page.locator('#ratio-table tbody tr').count();
    expect(await page.locator('#ratio-table .kind').count()).toBe(2 * rows);
  });

  test('a task of a later release is a job of its own', async () => {
    const page = await open();
    const json = changed(({ lines }) => {
      const [ours, peer] = lines.map((line) => ({ ...line, id: `${line.id}/t`, task: 't' }));
      lines.push({ ...ours, call: 'a batch', peers: [peer.id] }, { ...peer, call: 'a loop' });
    });
    await load(page, json);
    expect(await page.locator('.bar').count()).toBe(3);
    expect(await page.textContent('#ratio-table')).not.toContain('a batch');
    await page.getByLabel('Every job').check();
    expect(await page.textContent('#ratio-table')).toContain('a batch');
    await page.selectOption('#job', { label: 'a batch' });
    expect(await page.textContent('#sentence')).toMatch(/a batch is 4.00× as fast as a loop\.$/);
  });

  test('the table gives the ratios, and sorts by keyboard', async () => {
    const page = await open();
    await load(page, SAMPLE);
    const cells = async () =>
      (await texts(page, 'td.number')).map((text) => text.replace(/^\d+ \w+/, ''));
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
  });

  test('on a phone each ratio is under its size, also where runs differ in their sizes', async () => {
    const page = await open();
    await page.setViewportSize({ width: 390, height: 740 });
    await load(page, SAMPLE);
    await page.getByLabel('Every runtime').check();
    const lastRow = page.locator('tbody tr').last().locator('td').filter({ visible: true });
    expect((await lastRow.allInnerTexts()).slice(3).map((text) => text.split('×')[0])).toEqual([
      '16 B\n▲ 5.00',
      '64 B\n≈ 1.05',
      '4 KiB\n▼ 0.50',
    ]);
    expect(await page.locator('td.number .heading').filter({ visible: false }).count()).toBe(0);
    await page.waitForFunction(() => {
      const { scrollWidth, clientWidth } = document.documentElement;
      return scrollWidth === clientWidth;
    });
  });

  test.for([390, 1280])('at %i px a long file name leaves the ratios in view', async (width) => {
    const page = await open();
    await page.setViewportSize({ width, height: 740 });
    await load(page, SAMPLE, `${'results_of_tuesday_'.repeat(10)}.json`);
    await page.getByLabel('Every runtime').check();
    const edges = await page
      .locator('td.number, select')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    expect(Math.max(...edges)).toBeLessThanOrEqual(width);
  });

  test('text from a file stays text', async () => {
    const markup = '<u id="planted">x</u>';
    const page = await open();
    const json = changed((results) => {
      results.machine.cpu = results.runtime.name = results.skipped[0].reason = markup;
      results.lines[0].backend = markup;
      for (const line of results.lines) line.algorithm = line.library = line.call = markup;
    });
    await load(page, json);
    await page.locator('.curves svg').hover();
    await shows(page, '.curves .tick', markup);
    for (const id of ['runs', 'runtime', 'job', 'sentence', 'facts', 'charts', 'ratio-table']) {
      expect(await page.textContent(`#${id}`)).toContain(markup);
    }
    expect(await page.locator('#planted').count()).toBe(0);
  });

  test('it follows dark mode', async ({ skip }) => {
    skip(name === 'Firefox', "Playwright cannot set Firefox's colour scheme");
    const page = await open();
    const inks = () =>
      page.evaluate(() => [
        getComputedStyle(document.body).backgroundColor,
        document.querySelector('.curves text').getAttribute('fill'),
      ]);
    const [paper, ink] = await inks();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(async () => (await inks())[1], { timeout: 60_000 }).not.toBe(ink);
    expect((await inks())[0]).not.toBe(paper);
  });

  test.for(['result', 'runtimes', 'compare', 'try'])(
    'Tab reaches every control of %s',
    async (view) => {
      const page = await open(`#view=${view}`);
      const controls = page
        .locator('a, button, input, select, summary, textarea')
        .filter({ visible: true });
      await page.evaluate(() =>
        addEventListener('focusin', ({ target }) => target.classList.add('reached')),
      );
      // A browser also stops at whatever scrolls.
      for (let left = (await controls.count()) + 3; left > 0; left--)
        await page.keyboard.press('Tab');
      const missed = controls.and(page.locator(':not(.reached)'));
      expect(await missed.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML))).toEqual([]);
    },
  );
});
