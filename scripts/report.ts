// Runs steps and tests, and counts both towards a command's last line.
import { type CliOptions, startVitest } from 'vitest/node';
import { Unavailable } from './shell.js';

let passed = 0;
let failed = 0;

/** A failed step counts as a failed test, and the later steps still run. */
export async function step(name: string, action: () => unknown): Promise<void> {
  try {
    await action();
    console.log(`ok      ${name}`);
  } catch (error) {
    const isSkipped = error instanceof Unavailable;
    if (!isSkipped) failed++;
    console.log(`${isSkipped ? 'skipped' : 'FAILED '} ${name}: ${(error as Error).message}`);
  }
}

/** A step that is a test in itself. */
export function trial(name: string, action: () => unknown): Promise<void> {
  return step(name, async () => {
    await action();
    passed++;
  });
}

export async function runTests(filters: string[], options: CliOptions = {}): Promise<void> {
  const vitest = await startVitest('test', filters, { run: true, ...options });
  await vitest.close();
  const before = { passed, failed };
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
  const ran = vitest.state.getTestModules().length > 0;
  if (failed === before.failed && (process.exitCode || !ran)) {
    throw new Error('vitest reported an error outside the tests');
  }
}

export function conclude(): never {
  console.log(`${passed} passed, ${failed} failed`);
  process.exit(failed === 0 ? 0 : 1);
}
