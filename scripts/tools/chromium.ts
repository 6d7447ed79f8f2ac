// Finds a Chromium for the browser tests, or puts one in .tools.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { announce, runPackage, toolsDirectory } from '../shell.js';
import { debianPackages, isDebian, launcher } from './debian.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** The browser's path. The variable CHROMIUM overrides the search. */
export async function chromium(): Promise<string> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const installed = process.env.CHROMIUM || [...onPath, ...ON_MACOS].find(existsSync);
  if (installed) return installed;

  if (!isDebian()) return fromPlaywright();
  return launcher(debianPackages('chromium', ['chromium']), 'usr/lib/chromium/chromium');
}

/** The build that the pinned Playwright names. */
async function fromPlaywright(): Promise<string> {
  process.env.PLAYWRIGHT_BROWSERS_PATH = join(toolsDirectory, 'playwright');
  const path = (await import('playwright')).chromium.executablePath();
  if (!existsSync(path)) {
    announce('Installing Chromium into .tools/playwright');
    runPackage('playwright/cli.js', ['install', '--no-shell', 'chromium']);
  }
  return path;
}
