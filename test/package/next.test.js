// A Next.js app under each of its bundlers, built and then served.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { logged, useBrowser } from '../support/browser.js';
import { expectLinksToHold } from '../support/links.js';
import { addonPath, freePort, node, startUntil, temporaryFolder } from '../support/process.js';
import { addPackages, jobsOn, newProject } from '../support/project.js';
import { requireTool } from '../support/provided.js';

const newPage = useBrowser();
const NEXT = 'node_modules/next/dist/bin/next';
const env = { NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };

/** What Next.js says of any app that has middleware or an edge route, or is first built in CI. */
const ITS_OWN =
  /"middleware" file convention|edge runtime on a page|Edge Runtime is deprecated|No build cache/i;

function build(bundler, config) {
  const cwd = newProject({
    // With "type": "module", Next.js's webpack fails on any edge route.
    'package.json': '{ "private": true }',
    'next.config.mjs': `export default ${JSON.stringify(config)};`,
  });
  cpSync(join(import.meta.dirname, 'apps/next'), cwd, { recursive: true });
  addPackages(cwd, 'next', 'react', 'react-dom');
  const { status, stdout, stderr } = node([NEXT, 'build', bundler], { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  const lines = `${stdout}\n${stderr}`.split('\n').filter((line) => !ITS_OWN.test(line));
  expect(
    lines.filter((line) => /⚠|<w>|warn|brwhash/i.test(line)),
    stdout + stderr,
  ).toEqual([]);
  return cwd;
}

/** Tries signed links, and gives what the route handler, the edge route, the middleware and the client component do. */
async function visit(cwd, args) {
  const PORT = String(await freePort());
  const options = { cwd, env: { ...env, PORT, HOSTNAME: '127.0.0.1' } };
  await startUntil(/Ready/, process.execPath, args, options);
  const origin = `http://127.0.0.1:${PORT}`;
  for (const route of ['/node-link', '/edge-link', '/middleware-link']) {
    await expectLinksToHold(PORT, route);
  }
  const get = async (path) => (await fetch(origin + path)).json();
  return {
    node: await get('/node'),
    edge: await get('/edge'),
    middleware: await get('/middleware'),
    client: await logged(await newPage(), origin),
  };
}

const inWasm = jobsOn('wasm-simd128');
const withRouteOn = (name) => ({
  node: jobsOn(name),
  edge: inWasm,
  middleware: inWasm,
  client: inWasm,
});

describe.each(['--turbopack', '--webpack'])('%s', (bundler) => {
  const tags = bundler === '--turbopack' ? [] : ['other-host'];

  test('with no settings, all runs on Wasm', { tags }, async () => {
    const cwd = build(bundler, {});
    expect(await visit(cwd, [NEXT, 'start', '--hostname', '127.0.0.1'])).toEqual(
      withRouteOn('wasm-simd128'),
    );
  });

  test('as an external package of a standalone server, the route runs native', {
    tags: ['long'],
  }, async () => {
    const cwd = build(bundler, { output: 'standalone', serverExternalPackages: ['brwhash'] });
    const deployed = temporaryFolder();
    cpSync(join(cwd, '.next/standalone'), deployed, { recursive: true, verbatimSymlinks: true });
    cpSync(join(cwd, '.next/static'), join(deployed, '.next/static'), { recursive: true });
    for (const name of readdirSync(cwd)) rmSync(join(cwd, name), { recursive: true });
    expect(await visit(deployed, ['server.js'])).toEqual(withRouteOn(backends[0].name));
  });
});

test.each(['main.js', 'main.cjs'])('@vercel/nft traces the addon from %s', async (program) => {
  const { nodeFileTrace } = requireTool('@vercel/nft');
  const base = newProject();
  const { fileList } = await nodeFileTrace([join(base, program)], { base, processCwd: base });
  expect([...fileList]).toContain(`node_modules/brwhash/${addonPath}`);
});
