// The installed files in a browser, with no bundler.
import { expect, test } from 'vitest';
import { logged, serve, useBrowser } from '../support/browser.js';
import { blocksIn } from '../support/docs.js';
import { pageWith } from '../support/page.js';
import { jobOn, newProject } from '../support/project.js';

const newPage = useBrowser();

const JOB = "import { job } from './job.js'; console.log(JSON.stringify(await job()));";
const policy = (sources) => ({
  'Content-Security-Policy': `default-src 'none'; script-src 'self' 'nonce-map' ${sources}`,
});

test('a module script runs the main job', async () => {
  expect(await logged(await newPage(), await pageWith(JOB))).toEqual(jobOn('wasm-simd128'));
});

test('Blobs are read to their ends while garbage is being collected', async () => {
  const page = await newPage();
  const url = await pageWith(`import { mac } from 'brwhash';
    const [key, bytes] = [mac.generateKey(), new Uint8Array(2 ** 24).fill(7)];
    const verify = () => mac.verifyAsync(key, new Blob([bytes]), mac(key, bytes));
    setTimeout(() => console.log('"a read never ended"'), 60_000);
    for (let i = 0; i < 20; i++) await verify();
    console.log('true');`);
  let result;
  const ended = logged(page, url).then((found) => (result = found));
  while (result === undefined) await Promise.race([ended, page.requestGC()]);
  expect(result).toBe(true);
});

test('the page in docs/install.md logs true', async () => {
  const [html] = blocksIn('docs/install.md', 'html');
  const origin = await serve(newProject({ 'index.html': html }));
  expect(await logged(await newPage(), `${origin}/index.html`)).toBe(true);
});

test("a policy that forbids Wasm gets an error that names 'wasm-unsafe-eval'", async () => {
  const script = `import { job } from './job.js';
    job().catch(({ message }) => message).then((result) => console.log(JSON.stringify(result)));`;
  // The browser's own error names it too, so the package's wording is checked as well.
  expect(await logged(await newPage(), await pageWith(script, policy('')))).toMatch(
    /^mac: .*must allow 'wasm-unsafe-eval'.*'brwhash\/js'/,
  );
});

test('`brwhash/js` runs under that policy', async () => {
  const url = await pageWith(JOB, policy(''), 'js');
  expect(await logged(await newPage(), url)).toEqual(jobOn('js'));
});

test("'wasm-unsafe-eval' is all that a policy has to add", async () => {
  const url = await pageWith(JOB, policy("'wasm-unsafe-eval'"));
  expect(await logged(await newPage(), url)).toEqual(jobOn('wasm-simd128'));
});
