// npm test [-- FILTER…]: installs the tools, builds, lints, type-checks and tests.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startVitest } from 'vitest/node';
import { buildModules } from '../wasm/build.js';
import { buildAddon } from './build/addon.js';
import { buildJavaScript } from './build/javascript.js';
import { root, runPackage } from './shell.js';
import { chromium } from './tools/chromium.js';
import { runClangFormat } from './tools/clang-format.js';
import { compilerEnvironment } from './tools/compiler.js';
import { firefox } from './tools/firefox.js';
import { npmTools } from './tools/npm.js';

let passed = 0;
let failed = 0;

/** A failed step counts as a failed test, and the later steps still run. */
async function step(name: string, action: () => unknown): Promise<void> {
  try {
    await action();
    console.log(`ok      ${name}`);
  } catch (error) {
    failed++;
    console.log(`FAILED  ${name}: ${(error as Error).message}`);
  }
}

async function checkModules(): Promise<void> {
  for (const [path, source] of await buildModules()) {
    if (!existsSync(join(root, path)) || readFileSync(join(root, path), 'utf8') !== source) {
      throw new Error(`${path} differs from a fresh build: run npm run build:wasm and commit it`);
    }
  }
}

async function runTests(): Promise<void> {
  const vitest = await startVitest('test', process.argv.slice(2), { run: true });
  await vitest.close();
  const failedBefore = failed;
  for (const module of vitest.state.getTestModules()) {
    for (const test of module.children.allTests()) {
      const result = test.result();
      if (result.state === 'passed') passed++;
      else if (result.state !== 'skipped') failed++;
      else
        console.log(
          `skipped [${test.project.name}] ${test.fullName}: ${result.note ?? 'its suite did not run'}`,
        );
    }
  }
  if (failed === failedBefore && (process.exitCode || passed === 0)) {
    throw new Error('vitest reported an error outside the tests');
  }
}

await step('the Wasm modules match their source', checkModules);
await step('the addon builds without warnings', async () =>
  buildAddon({ checks: true, env: await compilerEnvironment() }),
);
await step('the JavaScript builds', buildJavaScript);
await step('C++ formatting', () => runClangFormat(['--dry-run', '--Werror']));
await step('lint', () => runPackage('@biomejs/biome/bin/biome', ['check', '--error-on-warnings']));
await step('types', () => runPackage('typescript/bin/tsc', []));
await step('Chromium is at hand', async () => {
  process.env.CHROMIUM = await chromium();
});
await step('Firefox is at hand, if this system can have it', firefox);
await step('the other runtimes and the bundlers are at hand', npmTools);
await step('vitest ran to the end', runTests);

console.log(`${passed} passed, ${failed} failed`);
process.exit(failed === 0 ? 0 : 1);
