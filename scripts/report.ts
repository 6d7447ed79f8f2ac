// Runs steps and tests, and counts both towards a command's last line.
import type { CliOptions } from 'vitest/node';
import { Unavailable } from './shell.js';

export interface Tally {
  passed: number;
  failed: number;
  /** Each with its reason. */
  skipped: string[];
}

export const tally: Tally = { passed: 0, failed: 0, skipped: [] };

export function skip(text: string): void {
  tally.skipped.push(text);
}

/** A failed step counts as a failed test, and the later steps still run. */
export async function step(name: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const text = `${name}: ${(error as Error).message}`;
    if (error instanceof Unavailable) return skip(text);
    tally.failed++;
    console.log(`FAILED  ${text}`);
  }
}

export const secondsSince = (start: number): string =>
  `${Math.round((Date.now() - start) / 1000)} s`;

/** A step that is a test in itself. It may give a text to be shown. */
export function trial(name: string, action: () => unknown): Promise<void> {
  return step(name, async () => {
    const start = Date.now();
    const result = await action();
    tally.passed++;
    console.log(
      `ok      ${name}${typeof result === 'string' ? `: ${result}` : ''} (${secondsSince(start)})`,
    );
  });
}

/** Runs the files that match a filter, or all, in the given projects of vitest.config.js. */
export function runTests(
  project: string[],
  filters: string[],
  options: CliOptions = {},
): Promise<void> {
  return step('vitest', async () => {
    const { startVitest } = await import('vitest/node');
    const [env, failedBefore] = [{ ...process.env }, tally.failed];
    const vitest = await startVitest('test', filters, { run: true, project, ...options });
    await vitest.close();
    // Vitest leaves its own variables behind, and its verdict.
    const hadError = Boolean(process.exitCode);
    process.exitCode = 0;
    for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];

    const modules = vitest.state.getTestModules();
    for (const test of modules.flatMap((module) => [...module.children.allTests()])) {
      const result = test.result();
      if (result.state === 'passed') tally.passed++;
      else if (result.state !== 'skipped') tally.failed++;
      else if (result.note || !options.testNamePattern) {
        skip(`[${test.project.name}] ${test.fullName}: ${result.note ?? 'its suite did not run'}`);
      }
    }
    if (modules.length === 0) throw new Error('no file of tests has such a name');
    if (hadError && tally.failed === failedBefore) throw new Error('an error outside the tests');
  });
}

export function conclude(): never {
  for (const text of tally.skipped) console.log(`skipped ${text}`);
  console.log(`${tally.passed} passed, ${tally.failed} failed`);
  process.exit(tally.failed === 0 ? 0 : 1);
}
