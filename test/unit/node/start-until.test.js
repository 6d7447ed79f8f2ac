import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startUntil, temporaryFolder } from '../../support/process.js';

test("a test's clean-up stops the children of a program, and waits for them", async () => {
  const marker = join(temporaryFolder(), 'stopped');
  // These hooks run last first, so this one follows that of `startUntil`.
  onTestFinished(() => expect(existsSync(marker)).toBe(true));
  const slowToStop = `
    process.on('SIGTERM', () => setTimeout(() => {
      fs.writeFileSync(process.argv[1], '');
      process.exit();
    }, 100));
    setTimeout(() => {}, 30_000);
    console.log('ready');`;
  // The shell stays as the parent, as the script that starts Firefox does.
  const args = ['-c', '"$@"; exit', 'sh', process.execPath, '-e', slowToStop, marker];
  await startUntil(/ready/, 'sh', args);
  expect(existsSync(marker)).toBe(false);
});
