import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { logged, serve, useBrowser } from '../support/browser.js';
import { bundleIn, forBrowsers } from '../support/bundlers.js';
import { root, startUntil } from '../support/process.js';
import { jobOn, newProject, vectorsOn, WASM } from '../support/project.js';
import { provided } from '../support/provided.js';
import tokens from '../vectors/tokens.json';

const newPage = useBrowser();
const open = async (folder) =>
  logged(await newPage(), `${await serve(join(folder, 'dist'))}/index.html`);

const inBoth = { page: jobOn('wasm-simd128'), worker: jobOn('wasm-simd128') };

const generated = join(root, 'src/generated');
const families = readdirSync(generated);
const sources = families.map((family) => readFileSync(join(generated, family, 'hex.ts'), 'utf8'));

/** For each family, stretches of its modules' hex that no other family has. */
const markers = families.map((family, i) => {
  const runs = sources[i].match(/[0-9a-f]{64}/g);
  const isOwn = (run) => sources.every((source, j) => j === i || !source.includes(run));
  return [family, runs.filter((_, k) => k % Math.ceil(runs.length / 100) === 0).filter(isOwn)];
});

const familiesIn = (bundle) =>
  markers.filter(([, runs]) => runs.some((run) => bundle.includes(run))).map(([family]) => family);

const macAlone = (entry) => `import { mac } from '${entry}';
  console.log(JSON.stringify(mac(new Uint8Array(32).map((_, i) => i), new Uint8Array(200003).map((_, i) => i % 251), 'hex')));`;

describe.each(Object.entries(forBrowsers))('%s', (_, bundle) => {
  test('bundles the main job for a page and a worker', async () => {
    const folder = newProject();
    bundle(folder, 'page.js', { worker: 'worker.js' });
    expect(await open(folder)).toEqual(inBoth);
  });

  test('bundles a dependency that uses `require`', async () => {
    const folder = newProject({
      'user.js': `import required from './job.cjs';
        required.job().then((result) => console.log(JSON.stringify(result)));`,
    });
    bundle(folder, 'user.js', { large: true });
    expect(await open(folder)).toEqual(inBoth.page);
  });

  test('bundles every family, and the vectors hold', async () => {
    const folder = newProject();
    bundle(folder, 'vectors-main.js', { large: true });
    expect(familiesIn(bundleIn(folder))).toEqual(markers.map(([family]) => family));
    expect(await open(folder)).toEqual(vectorsOn(WASM));
  });

  test('keeps `mac` alone to its own family and 28,000 bytes gzipped', async ({ annotate }) => {
    const folder = newProject({ 'alone.js': macAlone('brwhash') });
    bundle(folder, 'alone.js');
    expect(await open(folder)).toBe(inBoth.page.whole);
    expect(familiesIn(bundleIn(folder))).toEqual(['mac']);
    expect(String(bundleIn(folder))).not.toMatch(/chacha|plaintext/);
    const size = gzipSync(bundleIn(folder)).length;
    await annotate(`${size} bytes gzipped`);
    expect(size).toBeLessThanOrEqual(28_000);
  });

  test('keeps `mac` of `brwhash/js` to its own family and 37,000 bytes gzipped', async ({
    annotate,
  }) => {
    const folder = newProject({ 'alone.js': macAlone('brwhash/js') });
    bundle(folder, 'alone.js');
    expect(await open(folder)).toBe(inBoth.page.whole);
    // Each family has this export.
    expect(bundleIn(folder).match(/\bfind:/g)).toHaveLength(1);
    const size = gzipSync(bundleIn(folder)).length;
    await annotate(`${size} bytes gzipped`);
    expect(size).toBeLessThanOrEqual(37_000);
  });

  test.each([
    ['signStream', false],
    ['encryptStream', true],
  ])('with %s, the cipher is in the bundle: %s', (name, hasCipher) => {
    const folder = newProject({
      'alone.js': `import { ${name} } from 'brwhash/chunks'; console.log(${name});`,
    });
    bundle(folder, 'alone.js');
    const families = familiesIn(bundleIn(folder));
    expect([families.includes('chacha'), families.includes('mac')]).toEqual([
      hasCipher,
      !hasCipher,
    ]);
  });

  test.each([
    ['jwt', 'brwhash/jwt', ['sha256', 'sha512']],
    ['sign', 'brwhash/compat', ['sha256']],
    ['Sha256', 'brwhash/compat', ['sha256']],
    ['sha512', 'brwhash/compat', ['sha512']],
    ['chacha20poly1305', 'brwhash/compat', ['chacha']],
  ])('`%s` of %s brings only %j', (name, entry, expected) => {
    const folder = newProject({
      'alone.js': `import { ${name} } from '${entry}'; console.log(${name});`,
    });
    bundle(folder, 'alone.js', { large: true });
    expect(familiesIn(bundleIn(folder))).toEqual(expected);
    expect(/plaintext/.test(bundleIn(folder))).toBe(expected.includes('chacha'));
  });

  test('keeps `brwhash/tokens` to 58,000 bytes gzipped', async ({ annotate }) => {
    const [{ secret, purpose, value, expiresAt, token }] = tokens;
    const folder = newProject({
      'alone.js': `import { keyring } from 'brwhash/tokens';
        console.log(JSON.stringify(keyring(['${secret}']).for('${purpose}').sign('${value}', { expiresAt: ${expiresAt} })));`,
    });
    bundle(folder, 'alone.js');
    expect(await open(folder)).toBe(token);
    const size = gzipSync(bundleIn(folder)).length;
    await annotate(`${size} bytes gzipped`);
    expect(size).toBeLessThan(58_000);
  });
});

test("Vite's development server runs the main job in a page and a worker", async () => {
  const cwd = newProject({ 'index.html': '<script type="module" src="/page.js"></script>' });
  const args = [join(provided('npm tools'), '.bin/vite'), '--host', '127.0.0.1', '--port', '0'];
  const options = { cwd, env: { NO_COLOR: '1' } };
  const [url] = await startUntil(/http:\/\/127\.0\.0\.1:\d+/, process.execPath, args, options);
  expect(await logged(await newPage(), url)).toEqual(inBoth);
});
