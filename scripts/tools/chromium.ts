// Finds a Chromium for the browser tests, or puts one in .tools.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { announce, run, runPackage, toolsDirectory } from '../shell.js';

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

  const debian =
    existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  return debian ? fromDebian() : fromPlaywright();
}

/**
 * Unpacks Debian's package and whichever of its libraries the system lacks. This needs no root
 * and changes nothing outside .tools. Debian withdraws old versions, so none can be pinned.
 */
function fromDebian(): string {
  const prefix = join(toolsDirectory, 'chromium');
  const launcher = join(prefix, 'launch');
  if (existsSync(launcher)) return launcher;

  announce("Unpacking Debian's Chromium into .tools/chromium");
  const apt = join(prefix, 'apt');
  const archives = join(apt, 'archives');
  for (const folder of ['lists', 'archives']) {
    mkdirSync(join(apt, folder, 'partial'), { recursive: true });
  }
  // The system's hooks maintain the system's own cache, so they are cleared.
  const settings = join(apt, 'apt.conf');
  writeFileSync(
    settings,
    `#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Dir::State::Lists "${join(apt, 'lists')}";
Dir::Cache "${apt}";
Debug::NoLocking "true";
`,
  );
  run('apt-get', ['-c', settings, 'update']);
  run('apt-get', [
    '-c',
    settings,
    'install',
    '--yes',
    '--download-only',
    '--no-install-recommends',
    'chromium',
  ]);
  for (const file of readdirSync(archives).filter((name) => name.endsWith('.deb'))) {
    run('dpkg-deb', ['--extract', join(archives, file), prefix]);
  }
  rmSync(apt, { recursive: true });

  writeFileSync(
    launcher,
    `#!/bin/sh
here=$(dirname "$0")
for lib in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio; do
  LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH
exec "$here/usr/lib/chromium/chromium" "$@"
`,
    { mode: 0o755 },
  );
  return launcher;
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
