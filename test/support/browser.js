// Serves a folder on the loopback address, and opens pages in Chromium, Firefox and WebKit.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { chromium, firefox } from 'playwright';
import { afterAll, beforeEach, onTestFinished } from 'vitest';
import { PREFERENCES, writePreferences } from '../../bench/suite/hosts/firefox-profile.ts';
import { startUntil, temporaryFolder } from './process.js';
import { provided } from './provided.js';

// No charset is named, as on many servers: the package must not depend on one.
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/** The origin of a server that lasts for the current test. */
export async function serve(folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const type = TYPES[extname(pathname)];
    const body = type && (await readFile(join(folder, pathname)).catch(() => undefined));
    if (body) response.writeHead(200, { 'Content-Type': type, ...headers }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const LAUNCHERS = {
  chromium: (options) =>
    chromium.launch({
      ...options,
      args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    }),
  // This channel drives an ordinary Firefox, through WebDriver BiDi. From 1.65 on, Playwright sends
  // it a command that Firefox 153 lacks.
  firefox: (options) =>
    firefox.launch({
      ...options,
      channel: 'moz-firefox',
      firefoxUserPrefs: FIREFOX_PREFERENCES,
      env: { ...process.env, MOZ_CRASHREPORTER_DISABLE: '1' },
    }),
};

/** Starts one browser for a suite. The result opens a page that lasts for the current test. */
export function useBrowser(name = 'chromium', options = {}) {
  let browser;
  let skip;
  beforeEach((context) => {
    skip = context.skip;
  });
  afterAll(() => browser?.close());
  return async () => {
    browser ??= await LAUNCHERS[name.split(' ')[0]]({
      ...options,
      executablePath: provided(name, skip),
    });
    const page = await browser.newPage();
    page.setDefaultTimeout(240_000);
    onTestFinished(() => page.close());
    return page;
  };
}

/** The JSON that the page at `url` logs first. An uncaught error before that is thrown. */
export function logged(page, url) {
  return new Promise((resolve, reject) => {
    page.on('console', (message) => message.type() === 'log' && resolve(message.text()));
    page.on('pageerror', reject);
    page.goto(url).catch(reject);
  }).then(JSON.parse);
}

const FIREFOX_PREFERENCES = { ...PREFERENCES, 'dom.max_script_run_time': 0 };

/** The JSON that the page at `url` passes to `dump`, on a line that starts with `result: `. */
export async function dumpedInFirefox(program, url, settings = {}) {
  const home = temporaryFolder();
  const profile = join(home, 'profile');
  mkdirSync(profile);
  writePreferences(profile, FIREFOX_PREFERENCES);
  const args = ['--headless', '--no-remote', '--profile', profile, url];
  const env = { HOME: home, MOZ_CRASHREPORTER_DISABLE: '1', ...settings };
  const [, result] = await startUntil(/^result: (.*)/, program, args, { env });
  return JSON.parse(result);
}

/** The JSON that the page at `url` logs after `result: `. `options` are JavaScriptCore's. */
export async function loggedInWebKit(url, options, skip) {
  const [webkit, xvfb] = [provided('webkit', skip), provided('xvfb', skip)];
  const [display] = await startUntil(/^\d+$/, xvfb, ['-displayfd', '1', '-nolisten', 'tcp']);
  const env = {
    ...{ DISPLAY: `:${display}`, HOME: temporaryFolder(), WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    ...Object.fromEntries(Object.entries(options).map(([name, value]) => [`JSC_${name}`, value])),
  };
  // Despite the option's name, the messages go to standard error.
  const args = [
    '-c',
    'exec "$0" --enable-write-console-messages-to-stdout=true "$1" 2>&1',
    webkit,
    url,
  ];
  const [, result] = await startUntil(/result: (.*)/, 'sh', args, { env });
  return JSON.parse(result);
}
