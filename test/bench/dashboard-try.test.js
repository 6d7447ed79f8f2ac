// The dashboard's "Try it".
import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { siphash } from '../reference/sip.js';
import { hex, pattern, utf8 } from '../support/bytes.js';
import {
  choose,
  fileOf,
  inEachBrowser,
  navigate,
  press,
  shows,
  texts,
} from '../support/dashboard.js';

const keyOn = async (page) => Buffer.from(await page.inputValue('#key'), 'hex');

inEachBrowser((open) => {
  test('it tags text and files, and verifies', async () => {
    const page = await open('#view=try');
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
    const page = await open('#view=try');
    const key = await keyOn(page);
    await page.selectOption('#try-algorithm', 'hmacSha512');
    expect([await keyOn(page), await page.textContent('#key-notice')]).toEqual([key, '']);
    await page.selectOption('#try-algorithm', 'siphash24');
    expect(await page.textContent('#key-notice')).toContain('this is a random one');
    await page.selectOption('#try-algorithm', 'mac');
    expect(await keyOn(page)).toEqual(key);
    expect(await page.textContent('#tag')).toBe(hex(mac(key, utf8('hello'))));
  });

  test('a pasted key is read, or its field says what it needs', async () => {
    const page = await open('#view=try');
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
      [
        'my secret',
        'mac needs 64 hex digits, which are 0 to 9 and a to f. Character 1 of this key is not one.',
      ],
      ['0'.repeat(64), expect.stringContaining('zero')],
    ]) {
      await page.fill('#key', pasted);
      const shown = await texts(page, '#key-problem, #tag, #try-problem, #verdict');
      expect(shown).toEqual([problem, '', '', '']);
      expect(await page.getAttribute('#key', 'aria-invalid')).toBe('true');
    }
  });

  const [A, B] = [32, 16].map((length) => hex(pattern('lcg', length + 1).subarray(1)));
  const C = 'c0'.repeat(32);
  const PATHS = {
    'for a function that was tried before': ['hmacSha256', 'mac', [A], 'hmacSha256', A],
    "after the browser's Back": ['hmacSha256', -1, [A], 'hmacSha256', A],
    'over an earlier pasted key': [[A], 'hmacSha256', 'mac', [C], 'hmacSha256', C, -1, C],
    'past a function that it does not fit': [[A], 'siphash24', 'hmacSha256', A, 'mac', A],
    'beside one of another length': [[A], 'siphash24', [B], 'siphash13', B, 'mac', A],
    'if it was pasted before its function was picked': ['siphash24', 'mac', [B], 'siphash24', B],
    'if its first function gets another': ['siphash24', [A], 'mac', 'siphash24', [B], 'mac', A],
    'while it is one digit short': [[A.slice(1)], 'siphash24', 'mac', A.slice(1)],
  };

  // A step is a move in the history, a key to paste in a list, a key to expect, or a function.
  test.for(Object.keys(PATHS))('a pasted key stays %s', async (path) => {
    const page = await open('#view=try');
    for (const step of PATHS[path]) {
      if (typeof step === 'number') await navigate(page, step);
      else if (Array.isArray(step)) await page.fill('#key', step[0]);
      else if (/^[\da-f]+$/.test(step)) expect(await page.inputValue('#key')).toBe(step);
      else await page.selectOption('#try-algorithm', step);
    }
  });

  test('a key stays while another view is shown, and is never stored', async () => {
    const page = await open('#view=try&function=hmacSha256');
    await page.fill('#key', A);
    await navigate(page, '#view=runtimes');
    await navigate(page, '#view=try');
    expect(await page.textContent('#tag')).toBe(hex(mac(Buffer.from(A, 'hex'), utf8('hello'))));
    await page.selectOption('#try-algorithm', 'hmacSha512');
    const traces = () =>
      JSON.stringify([localStorage, sessionStorage, history.state, location.href]);
    expect(await page.evaluate(traces)).not.toContain(A);
    await page.reload();
    expect(await page.inputValue('#key')).not.toBe(A);
  });

  test('a pasted tag is read, or its field says what is wrong with it', async () => {
    const page = await open('#view=try&function=hmacSha256');
    await page.fill('#key', A);
    const bytes = createHmac('sha256', Buffer.from(A, 'hex')).update('hello').digest();
    const tag = hex(bytes);
    const outcome = async (pasted) => {
      await page.fill('#claimed', pasted);
      return texts(page, '#tag-problem, #verdict');
    };
    for (const pasted of [
      ` ${tag}\n`,
      tag.toUpperCase(),
      `"${tag}",`,
      `sha256=${tag}`,
      `\u200b${tag}`,
    ]) {
      expect(await outcome(pasted)).toEqual(['', expect.stringMatching(/^Valid/)]);
    }
    expect(await outcome(C)).toEqual(['', expect.stringMatching(/^Not valid/)]);
    expect(await outcome(' ')).toEqual(['', '']);
    for (const [pasted, problem] of [
      [tag.slice(1), /^A tag of hmacSha256 has 64 hex digits, and this tag has 63\.$/],
      [`${tag}0`, /has 65\.$/],
      [tag.slice(32), /has 32\.$/],
      ['0x', /has 0\.$/],
      [`${tag.slice(0, 4)}O${tag.slice(5)}`, /a to f\. Character 5 of this tag is not one\.$/],
      [bytes.toString('base64'), /It looks like base64\.$/],
    ]) {
      expect(await outcome(pasted)).toEqual([expect.stringMatching(problem), '']);
      expect(await page.getAttribute('#claimed', 'aria-invalid')).toBe('true');
    }
    await outcome(tag);
    await page.selectOption('#try-algorithm', 'mac');
    expect(await texts(page, '#tag-problem, #verdict')).toEqual([
      'A tag of mac has 32 hex digits, and this tag has 64.',
      '',
    ]);
  });

  test('after going Back to a page that loads anew, controls and results agree', async () => {
    const page = await open('#view=try');
    // A page that listens to this is not kept in memory, as one that was left for long is not.
    await page.evaluate(() => {
      addEventListener('unload', () => {});
      window.isOld = true;
    });
    await page.selectOption('#try-algorithm', 'siphash24');
    await page.fill('#message', 'another message');
    await press(page, 'Use the tag above');
    await page.goto('about:blank');
    await page.goBack();
    await page.waitForFunction(() => document.readyState === 'complete' && !window.isOld);
    // Chromium refills a form just after the page has loaded.
    await page.evaluate(() => new Promise((done) => setTimeout(done, 300)));

    const values = ['#try-algorithm', '#message', '#claimed'].map((id) => page.inputValue(id));
    expect(await Promise.all(values)).toEqual(['siphash24', 'hello', '']);
    const tag = hex(siphash(2, 4)(await keyOn(page), utf8('hello')));
    expect(await texts(page, '#tag, #verdict')).toEqual([tag, '']);
  });
});
