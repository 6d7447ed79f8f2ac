// The dashboard's "Try it".
import { expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { siphash } from '../reference/sip.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import { choose, fileOf, inEachBrowser, press, shows, texts } from '../support/dashboard.js';

const keyOn = async (page) => Buffer.from(await page.inputValue('#key'), 'hex');

inEachBrowser((open) => {
  test('it tags text and files, and verifies', async () => {
    const page = await open();
    const first = await keyOn(page);
    await press(page, 'New key');
    const key = await keyOn(page);
    expect(key).not.toEqual(first);

    await page.fill('#message', 'Aü€🔑');
    expect(await page.textContent('#tag')).toBe(hex(mac(key, utf8('Aü€🔑'))));
    await press(page, 'Use the tag above');
    expect(await page.textContent('#verdict')).toMatch(/^Valid/);
    await page.fill('#message', 'Aü€');
    expect(await page.textContent('#verdict')).toMatch(/^Not valid/);

    for (const [length, size] of [
      [0, '0 B'],
      [2 ** 20 + 5, '1.00 MiB'],
    ]) {
      const bytes = pattern('lcg', length);
      await choose(page, 'Choose a file', fileOf('a.bin', bytes));
      await shows(page, '#tag', hex(mac(key, bytes)));
      expect(await page.textContent('#file-name')).toBe(`a.bin, ${size}`);
    }

    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['dropped'], 'dropped.txt'));
      return transfer;
    });
    await page.dispatchEvent('#try', 'drop', { dataTransfer });
    await shows(page, '#tag', hex(mac(key, utf8('dropped'))));

    await press(page, 'Back to the text');
    await page.selectOption('#try-algorithm', 'siphash24');
    expect(await page.textContent('#tag')).toBe(hex(siphash(2, 4)(await keyOn(page), utf8('Aü€'))));
    expect(await texts(page, '#try-algorithm option')).not.toContain('poly1305');
  });

  test('a key is kept while another function is tried, and a new one is announced', async () => {
    const page = await open();
    const key = await keyOn(page);
    await page.selectOption('#try-algorithm', 'hmacSha512');
    expect([await keyOn(page), await page.textContent('#key-notice')]).toEqual([key, '']);
    await page.selectOption('#try-algorithm', 'siphash24');
    expect(await page.textContent('#key-notice')).toContain('this is a new one');
    await page.selectOption('#try-algorithm', 'mac');
    expect(await keyOn(page)).toEqual(key);
    expect(await page.textContent('#tag')).toBe(hex(mac(key, utf8('hello'))));
  });

  test('a pasted key is read, or its field says what it needs', async () => {
    const page = await open();
    const key = pattern('lcg', 32);
    const [digits, tag] = [hex(key), hex(mac(key, utf8('hello')))];
    await page.fill('#claimed', tag.replace(/.{8}/g, '$& '));
    for (const pasted of [
      ` ${digits.replace(/..../g, '$& ')}`,
      digits.toUpperCase().replace(/..(?!$)/g, '$&:'),
      `0x${digits}\u00a0`,
    ]) {
      await page.fill('#key', pasted);
      expect(await texts(page, '#key-problem, #tag')).toEqual(['', tag]);
      expect(await page.textContent('#verdict')).toMatch(/^Valid/);
    }
    for (const [pasted, problem] of [
      [digits.slice(0, 40), 'mac needs 64 hex digits, and this key has 40.'],
      [digits.slice(1), 'mac needs 64 hex digits, and this key has 63.'],
      ['my secret', 'mac needs 64 hex digits, which are 0 to 9 and a to f.'],
    ]) {
      await page.fill('#key', pasted);
      const shown = await texts(page, '#key-problem, #tag, #try-problem, #verdict');
      expect(shown).toEqual([problem, '', '', '']);
      expect(await page.getAttribute('#key', 'aria-invalid')).toBe('true');
    }
  });

  test('after going Back to a page that loads anew, controls and results agree', async () => {
    const page = await open();
    // A page that listens to this is not kept in memory, as one that was left for long is not.
    await page.evaluate(() => {
      addEventListener('unload', () => {});
      window.isOld = true;
    });
    await page.selectOption('#job', 'sha256');
    await page.getByLabel('Only rows with a loss').check();
    await page.selectOption('#try-algorithm', 'siphash24');
    await page.fill('#message', 'another message');
    await press(page, 'Use the tag above');
    await page.goto('about:blank');
    await page.goBack();
    await page.waitForFunction(() => document.readyState === 'complete' && !window.isOld);
    // Chromium refills a form just after the page has loaded.
    await page.evaluate(() => new Promise((done) => setTimeout(done, 300)));

    const values = ['#job', '#try-algorithm', '#message', '#claimed'].map((id) =>
      page.inputValue(id),
    );
    expect(await Promise.all(values)).toEqual(['mac', 'mac', 'hello', '']);
    expect(await page.getByLabel('Only rows with a loss').isChecked()).toBe(false);
    expect(await page.textContent('#sentence')).toContain(', mac ');
    const tag = hex(mac(await keyOn(page), utf8('hello')));
    expect(await texts(page, '#tag, #verdict')).toEqual([tag, '']);
  });
});
