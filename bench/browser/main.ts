// Runs page.ts in Chromium, and prints what it measured.
import { buildSync } from 'esbuild';
import { chromium as launcher } from 'playwright';
import { chromium } from '../../scripts/tools/chromium.js';
import { cpu } from '../cpu.js';
import { summarise } from '../measure.js';
import { printComparisons } from '../report.js';
import type { Race } from './page.js';

const { outputFiles } = buildSync({
  entryPoints: ['bench/browser/page.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});

const browser = await launcher.launch({ executablePath: await chromium() });
try {
  const page = await browser.newPage();
  // WebCrypto needs a secure origin. Every request is answered here, so no server is needed.
  await page.route('**', (route) =>
    route.request().url().endsWith('.js')
      ? route.fulfill({ contentType: 'text/javascript', body: outputFiles[0].text })
      : route.fulfill({ contentType: 'text/html', body: '' }),
  );
  await page.goto('http://localhost/');
  const races: Race[] = await page.evaluate("import('/page.js').then(({ race }) => race())");

  const printRow = printComparisons(`browser: ${cpu}, Chromium ${browser.version()}`);
  for (const { rounds, ...row } of races) printRow(row, summarise(rounds));
} finally {
  await browser.close();
}
