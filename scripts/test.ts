// npm test [-- FILTER…]: installs the tools, builds, lints, type-checks and tests.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildModules } from '../wasm/build.js';
import { buildCrates } from './build/crates.js';
import { buildJavaScript } from './build/javascript.js';
import { FOR_FULL_FORM, fileOf, NEEDS, PARTS } from './checks/list.js';
import { conclude, runTests, step } from './report.js';
import { filesUnder, root, runPackage } from './shell.js';
import { chromium } from './tools/chromium.js';
import { runClangFormat } from './tools/clang-format.js';
import { firefox } from './tools/firefox.js';
import { npmTools } from './tools/npm.js';
import { RELEASES, release } from './tools/releases.js';

async function checkModules(): Promise<void> {
  for (const [path, source] of await buildModules()) {
    if (!existsSync(join(root, path)) || readFileSync(join(root, path), 'utf8') !== source) {
      throw new Error(`${path} differs from a fresh build: run npm run build:wasm and commit it`);
    }
  }
}

const filters = process.argv.slice(2);
const isRun = (file: string): boolean =>
  filters.length === 0 ||
  filters.some((filter) => file.toLowerCase().includes(filter.toLowerCase()));
const wanted = new Set<string>(
  Object.keys(PARTS)
    .filter((part) => isRun(fileOf(part)))
    .flatMap((part) => PARTS[part]),
);
wanted.delete(FOR_FULL_FORM);

await step('the Wasm modules match their source', checkModules);
await step('the addon builds without warnings', NEEDS["node-gyp's programs"]);
await step('the JavaScript builds', buildJavaScript);
await step('C++ formatting', () => runClangFormat(['--dry-run', '--Werror']));
await step('lint', () => runPackage('@biomejs/biome/bin/biome', ['check', '--error-on-warnings']));
await step('types', () => runPackage('typescript/bin/tsc', []));
await step('Chromium is at hand', async () => {
  process.env.CHROMIUM = await chromium();
});
await step('Firefox is at hand, if this system can have it', firefox);
await step('the other runtimes and the bundlers are at hand', npmTools);
if (filesUnder('test/package').some(isRun)) {
  await step('their oldest and newest releases are at hand', () =>
    Promise.all(RELEASES.map(release)),
  );
}
if (filesUnder('test/bench', 'test/package/docs.test.js').some(isRun)) {
  await step('the Rust peers build', buildCrates);
}
for (const [need, make] of Object.entries(NEEDS)) {
  if (wanted.has(need)) await step(`for the checks, ${need}`, make);
}
await step('vitest ran to the end', () => runTests(filters));
conclude();
