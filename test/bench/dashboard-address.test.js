// The dashboard's address: links, reloading, Back and Forward.
import { expect, test } from 'vitest';
import {
  chosenIn,
  goTo,
  inEachBrowser,
  load,
  navigate,
  shows,
  texts,
} from '../support/dashboard.js';
import { SAMPLE, withMember } from '../support/results.js';

const hashOn = (page) => page.evaluate(() => location.hash);

/** The visible text, and the value of each visible control. */
const stateOf = async (page) => ({
  text: await page.innerText('main'),
  values: await page
    .locator('select, [id][type=checkbox]')
    .filter({ visible: true })
    .evaluateAll((all) => all.map(({ id, value, checked }) => [id, checked ?? value])),
});

inEachBrowser((open) => {
  test('a choice is the same elsewhere, after a reload, and after Back and Forward', async () => {
    const page = await open();
    const states = [await stateOf(page)];
    for (const step of [
      () => page.selectOption('#runtime', 'chromium'),
      () => page.selectOption('#job', { label: 'Encrypt' }),
      () => page.selectOption('#size', '64'),
      () => page.getByLabel('Every runtime, side').check(),
      () => page.getByRole('button', { name: '64 B' }).click(),
      () => goTo(page, 'All runtimes'),
      () => goTo(page, 'Before and after'),
      () => page.selectOption('#before', 'chromium'),
      () => goTo(page, 'One result'),
    ]) {
      await step();
      states.push(await stateOf(page));
    }
    expect(await page.textContent('#sentence')).toMatch(/^At 64 B in Chromium, chacha20poly1305/);
    expect(await stateOf(await open(await hashOn(page)))).toEqual(states.at(-1));
    await page.reload();
    expect(await stateOf(page)).toEqual(states.at(-1));
    for (const state of states.toReversed().slice(1)) {
      await navigate(page, -1);
      expect(await stateOf(page)).toEqual(state);
    }
    await navigate(page, 3);
    expect(await hashOn(page)).toBe('#run=chromium&job=cipher-encrypt&size=64');
    expect(await stateOf(page)).toEqual(states[3]);
  });

  test('the address names what is shown, also where that is only the nearest match', async () => {
    const page = await open('#run=chromium');
    await page.selectOption('#job', 'command-tree');
    const other = await open(await hashOn(page));
    expect(await stateOf(other)).toEqual(await stateOf(page));
    await page.selectOption('#job', 'poly1305');
    await page.selectOption('#runtime', 'node');
    await page.selectOption('#output', 'given');
    await page.reload();
    expect(await page.inputValue('#output')).toBe('given');
  });

  test('the address catches up after the browser has refused a change', async () => {
    const page = await open();
    await page.evaluate(() => {
      history.pushState = () => {
        delete history.pushState;
        throw new DOMException('Too many calls', 'SecurityError');
      };
    });
    await page.selectOption('#size', '64');
    await expect.poll(() => hashOn(page), { timeout: 30_000 }).toContain('size=64');
  });

  test('an address that names something absent falls back, and says so', async () => {
    const page = await open('#%E0%A4%A&&=');
    expect(await page.innerText('#fallbacks')).toContain('is not a setting');
    for (const [hash, message] of [
      ['size=65', /^This job was not timed at “65” bytes. Shown instead: 64 B.$/],
      ['size=-1', /“-1” bytes. Shown instead: 1 KiB.$/],
      ['size=', /“” bytes/],
      ['job=__proto__', /job “__proto__”. Shown instead: Tag a message.$/],
      ['job=<u id=planted>', /job “<u id=planted>”/],
      ['view=constructor', /no view “constructor”. Shown instead: One result.$/],
      ['run=chromium&job=command-tree', /^“Tag a folder” was not timed in Chromium.*instead: Node/],
      ['output=given&job=sign-token-sign', /no output “given”. Shown instead: new bytes.$/],
      ['function=poly1305', /no function “poly1305” to try. Shown instead: mac.$/],
      ['sort=x&every-job=yes', /“sort=x” is not valid.*\n.*“every-job=yes” is not valid/],
    ]) {
      await navigate(page, hash);
      expect(await page.innerText('#fallbacks')).toMatch(message);
      expect(await page.innerText('#sentence')).toMatch(/^At \d.* in Node/);
    }
    await page.selectOption('#size', '64');
    expect(await page.textContent('#fallbacks')).toBe('');
  });

  test("a link to another browser's runs says so, and works once their files are loaded", async () => {
    const later = withMember('date', '2026-12-30T12:00:00.000Z');
    const page = await open('#view=compare');
    await load(page, later, 'new.json');
    await load(page, SAMPLE, 'old.json');
    await page.selectOption('#before', await page.inputValue('#after'));
    await page.selectOption('#after', await page.inputValue('#runtime'));
    const names = await chosenIn(page, 'before', 'after');
    expect(names).toEqual([
      expect.stringContaining('new.json'),
      expect.stringContaining('old.json'),
    ]);

    const other = await open(await hashOn(page));
    await shows(other, '#fallbacks', /The run “\w+” is not in this browser/);
    await load(other, SAMPLE, 'old.json');
    await load(other, later, 'new.json');
    expect(await chosenIn(other, 'before', 'after')).toEqual(names);
    expect(await texts(other, '#fallbacks')).toEqual(['']);
  });
});
