// What a user waits for outside the kernels: loading the package, the command, and `async`.
import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { machine } from '../report.js';
import { timeAsync } from './async.js';
import { timeCommand } from './command.js';
import { timeLoading } from './loading.js';
import { timeThreads } from './threads.js';

console.log(`work: ${machine}\n`);
timeLoading();

const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
try {
  const file = join(folder, 'sample');
  const piece = randomBytes(2 ** 24);
  for (let i = 0; i < 64; i++) appendFileSync(file, piece, { flush: true });
  timeCommand(file);
  await timeThreads(file);
  await timeAsync(file);
} finally {
  rmSync(folder, { recursive: true });
}
