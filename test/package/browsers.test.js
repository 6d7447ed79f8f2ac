// The jobs and the vectors in the oldest browsers that can be had, and in the other engines.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { describe, expect, inject, test } from 'vitest';
import { dumpedInFirefox, logged, loggedInWebKit, useBrowser } from '../support/browser.js';
import { pageWith } from '../support/page.js';
import { jobsOn, vectorsOn, WASM } from '../support/project.js';
import { provided } from '../support/provided.js';

const newOldPage = useBrowser('chromium 120');

/** `report` is given the JSON as `text`. */
const script = (report) => `
  const result = await Promise.all([import('./jobs.js'), import('./vectors.js')])
    .then(async ([{ jobs }, { vectors }]) => [await jobs(), vectors()])
    .catch(String);
  const text = JSON.stringify(result);
  ${report};`;

const rightOn = (names) => [jobsOn(names[0]), vectorsOn(names)];

describe.each([
  ['esm', WASM],
  ['js', ['js']],
])('dist/%s', (form, names) => {
  test('in Chromium 120', async () => {
    const page = await newOldPage();
    expect(page.context().browser().version()).toMatch(/^120\./);
    expect(await logged(page, await pageWith(script('console.log(text)'), {}, form))).toEqual(
      rightOn(names),
    );
  });

  test.for(['firefox', 'firefox 115'])('in %s', async (name, { skip }) => {
    const url = await pageWith(script("dump('\\nresult: ' + text + '\\n')"), {}, form);
    const settings =
      name === 'firefox' ? {} : { LD_LIBRARY_PATH: provided('firefox-libraries', skip) };
    expect(await dumpedInFirefox(provided(name, skip), url, settings)).toEqual(rightOn(names));
  });
});

describe('WebKit', () => {
  const run = async (options, form, skip, headers) =>
    loggedInWebKit(
      await pageWith(script("console.log('result: ' + text)"), headers, form),
      options,
      skip,
    );

  test('as it comes', async ({ skip }) => {
    expect(await run({}, 'esm', skip)).toEqual(rightOn(WASM));
  });

  test('with no SIMD, as Safari before 16.4', async ({ skip }) => {
    expect(await run({ useWasmSIMD: '0' }, 'esm', skip)).toEqual(rightOn(['wasm-scalar']));
  });

  test('with no WebAssembly and no JIT, as in Lockdown Mode', async ({ skip }) => {
    const locked = { useWasm: '0', useJIT: '0' };
    expect(await run(locked, 'esm', skip)).toMatch(/has no WebAssembly\. 'brwhash\/js'/);
    expect(await run(locked, 'js', skip)).toEqual(rightOn(['js']));
  });

  test('names a policy that forbids Wasm', async ({ skip }) => {
    const headers = { 'Content-Security-Policy': "script-src 'self' 'nonce-map'" };
    expect(await run({}, 'esm', skip, headers)).toMatch(/must allow 'wasm-unsafe-eval'/);
  });
});

test.each(['esm', 'browser', 'js'])('dist/%s has no syntax that Safari 15.4 lacks', (form) => {
  const folder = join(inject('project'), 'node_modules/brwhash/dist', form);
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    /(?<!cli)\.js$/.test(name),
  );
  expect(files).toContain('index.js');
  for (const file of files) {
    const source = readFileSync(join(folder, file), 'utf8');
    const [lowered, asItIs] = ['safari15.4', 'esnext'].map(
      (target) => transformSync(source, { target }).code,
    );
    expect(lowered === asItIs, file).toBe(true);
    // esbuild would have made these into calls that throw.
    expect(source, file).not.toContain('new RegExp(');
  }
});
