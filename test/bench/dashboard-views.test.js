// The dashboard's views of many results, and the layout of every view.
import { expect, test } from 'vitest';
import {
  answerOn,
  chosenIn,
  goTo,
  inEachBrowser,
  load,
  macRun,
  navigate,
  recording,
  rowsOf,
  shows,
  texts,
} from '../support/dashboard.js';
import { changed, SAMPLE } from '../support/results.js';

const runOf = (ours, peer, facts) =>
  macRun({ 'mac/brwhash': ours, 'hmacSha256/WebCrypto': peer }, facts);
const inRuntime = (name) => ({ runtime: { name, version: '1' } });

const FIVE = {
  node: runOf([100, 200], [400, 100], inRuntime('Node')),
  bun: macRun(
    { 'mac/brwhash': [100, 400] },
    {
      ...inRuntime('Bun'),
      skipped: [
        { id: 'mac/@a/b/new', reason: 'no addon' },
        { id: 'mac/c/new/a-task', reason: 'no addon' },
      ],
    },
  ),
  deno: changed((results) => Object.assign(results, inRuntime('Deno'))),
  chromium: runOf([100, 800], [100, 2400], inRuntime('Chromium')),
  firefox: runOf([100], [200], inRuntime('Firefox')),
};

/** Runs in the page. Lists whatever is wider than the page or its own box, or hides some text. */
function cutOff() {
  const { clientWidth } = document.documentElement;
  const pen = document.createElement('canvas').getContext('2d');
  function isCut(each) {
    const { left, right } = each.getBoundingClientRect();
    if (left < 0 || right > clientWidth + 0.5) return true;
    const style = getComputedStyle(each);
    if (each.matches('select')) {
      const { text } = each.selectedOptions[0];
      if (style.opacity === '0') return each.parentElement.dataset.text !== text;
      pen.font = `${style.fontSize} ${style.fontFamily}`;
      return (
        pen.measureText(text).width > each.clientWidth - 2 * Number.parseFloat(style.paddingLeft)
      );
    }
    if (each.matches('textarea') && each.scrollHeight > each.clientHeight + 1) return true;
    return !each.closest('svg') && each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1;
  }
  return Array.from(document.querySelectorAll('body *:not(option, optgroup)'))
    .filter((each) => each.checkVisibility() && isCut(each))
    .map(({ outerHTML }) => outerHTML.slice(0, 120));
}

inEachBrowser((open, name) => {
  test('one job is shown across all runtimes, also those that lack it', async () => {
    const page = await open('', recording(FIVE));
    await goTo(page, 'All runtimes');
    const rows = await rowsOf(page, 'runtimes-table');
    expect(rows.map((cells) => cells.map((text) => text.split('\n')[0]))).toEqual([
      ['Node 1', '200 ns', '▼ 0.50×', '▼ 0.50×'],
      ['Bun 1', '400 ns', 'none', 'none'],
      ['Deno 1', 'Not timed in this run.'],
      ['Chromium 1', '800 ns', '▲ 3.00×', '▲ 3.00×'],
      ['Firefox 1', 'Timed only at 64 B.'],
    ]);
    expect(rows[1][0]).toMatch(/Skipped here: @a\/b\.$/);
    const bars = page.locator('#runtimes-table .bar');
    expect(await bars.evaluateAll((all) => all.map(({ style }) => style.width))).toEqual([
      '100%',
      '50%',
      '25%',
    ]);
    await page.selectOption('#size', '64');
    await page.getByRole('link', { name: 'Firefox 1' }).click();
    await shows(page, '#sentence', 'At 64 B in Firefox, mac is 2.00×');

    await goTo(page, 'All runtimes');
    expect(await texts(page, '#size option')).toEqual(['64 B', '1 KiB']);
  });

  test('the worst ratios come first, and each row leads to its result', async () => {
    const page = await open('#view=worst', recording(FIVE));
    await page.selectOption('#runtime', 'bun');
    expect(await page.textContent('#worst-summary')).toBe('This run has no peers to compare with.');
    await page.selectOption('#runtime', 'deno');
    expect(await page.textContent('#worst-summary')).toBe('Losses: 1. Ties: 1. Wins: 1.');
    const expected = [
      ['4 KiB', '0.50×'],
      ['64 B', '1.05×'],
      ['16 B', '3.00×'],
    ];
    const rows = await rowsOf(page, 'worst-table');
    expect(rows.map((cells) => [cells[2], cells[4].split(/\s/)[1]])).toEqual(expected);
    for (const [i, [size, ratio]] of expected.entries()) {
      await page.locator('#worst-table a').nth(i).click();
      await shows(page, '#sentence', `At ${size} in Deno, poly1305`);
      expect((await answerOn(page))[0]).toContain(ratio);
      await navigate(page, -1);
    }
  });

  test('two saved runs are compared in one table, which tells change from noise', async () => {
    const page = await open('#view=compare');
    expect(await page.textContent('#compare-summary')).toMatch(/^Choose two different runs/);
    // On the later machine everything takes twice as long, and our 1 KiB has also slowed down.
    const machine = { cpu: 'a slower CPU', cores: 2, system: 'linux-x64' };
    const later = runOf([202, 600], [800, 1600], { date: '2026-12-30T12:00:00.000Z', machine });
    await load(page, later, 'after.json');
    await load(page, runOf([100, 200], [400, 800]), 'before.json');
    expect(await chosenIn(page, 'before', 'after')).toEqual([
      expect.stringContaining('before.json'),
      expect.stringContaining('after.json'),
    ]);
    const figures = async () =>
      (await rowsOf(page, 'compare-table')).map((cells) => [2, 3, 4, 5, 7].map((i) => cells[i]));
    const slower = ['1 KiB', '200 ns', '600 ns', '+50%', '▼ slower'];
    expect(await figures()).toEqual([slower, ['64 B', '100 ns', '202 ns', '+1%', '≈ noise']]);
    expect(await page.textContent('#compare-summary')).toBe(
      'Slower: 1. Faster: 0. Within the noise: 1.',
    );
    expect(await page.textContent('#differences')).toContain('a slower CPU');
    await page.getByLabel('Only changes beyond').check();
    expect(await figures()).toEqual([slower]);

    const [before, after] = await Promise.all(
      ['#before', '#after'].map((id) => page.inputValue(id)),
    );
    await page.selectOption('#before', after);
    await page.selectOption('#after', before);
    await page.reload();
    expect(await figures()).toEqual([['1 KiB', '600 ns', '200 ns', '−33%', '▲ faster']]);

    await load(page, macRun({ 'mac/brwhash': [900] }, { machine }), 'alone.json');
    expect(await page.textContent('#compare-summary')).toMatch(/noise: 0\. Not judged.*: 1\.$/);
    await load(page, SAMPLE, 'another-job.json');
    expect(await page.textContent('#compare-summary')).toBe('These runs have no result in common.');
  });

  const LAYOUTS = [1280, 320].flatMap((width) =>
    ['light', 'dark'].map((scheme) => [width, scheme]),
  );

  test.for(LAYOUTS)('at %i px, %s, nothing is cut off', async ([width, colorScheme], { skip }) => {
    skip(name === 'Firefox' && colorScheme === 'dark', "Playwright cannot set Firefox's scheme");
    const page = await open();
    await page.setViewportSize({ width, height: 740 });
    if (colorScheme === 'dark') await page.emulateMedia({ colorScheme });
    await load(page, SAMPLE, `${'results_of_tuesday_'.repeat(10)}.json`);
    for (const hash of [
      `run=${await page.inputValue('#runtime')}&every-run=1`,
      'job=short-prepared-key&size=junk',
      'job=hash2l128&every-run=1&every-backend=1',
      'job=cipher-encrypt&every-job=1',
      'view=runtimes&job=stream-encrypt',
      'view=runtimes&job=mac',
      'view=worst',
      'view=compare',
      'view=compare&before=node&after=chromium',
      'view=try&function=hmacSha512',
    ]) {
      await navigate(page, hash);
      if (hash.includes('try')) await page.fill('#key', 'ab'.repeat(64));
      await page
        .locator('details')
        .evaluateAll((all) => all.map((d) => d.setAttribute('open', '')));
      expect((await page.evaluate(cutOff)).slice(0, 5), hash).toEqual([]);
    }
  });
});
