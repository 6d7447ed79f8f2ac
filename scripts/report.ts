// Runs checks and tests, and counts both for a command's last line.
import { relative } from 'node:path';
import type { CliOptions } from 'vitest/node';
import { root, Unavailable } from './shell.js';

let [passed, failed] = [0, 0];
/** The names of the skipped tests, by their file and the reason. */
const skipped = new Map<string, string[]>();

function skip(place: string, reason: string, name = ''): void {
  const key = `${place}: ${reason}`;
  skipped.set(key, [...(skipped.get(key) ?? []), name]);
}

/** A failed step counts as a failed test, and the later steps still run. */
export async function step(name: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Unavailable) return skip(name, error.message);
    failed++;
    console.log(`FAILED  ${name}: ${(error as Error).message}`);
  }
}

/** A step that also prints how it ended, and its time. */
export async function timedStep(name: string, action: () => unknown): Promise<void> {
  const [start, failedBefore] = [Date.now(), failed];
  await step(name, action);
  const seconds = Math.round((Date.now() - start) / 1000);
  console.log(`${failed > failedBefore ? 'FAILED' : 'done  '}  ${name} (${seconds} s)`);
}

/** A step that counts as one test. */
export const check = (name: string, action: () => unknown): Promise<void> =>
  timedStep(name, async () => {
    await action();
    passed++;
  });

/** Runs the files that match a filter, or all, in the given projects of vitest.config.js. */
export const runTests = (project: string[], filters: string[], options: CliOptions = {}) =>
  step('vitest', async () => {
    const { startVitest } = await import('vitest/node');
    const [env, failedBefore] = [{ ...process.env }, failed];
    const vitest = await startVitest('test', filters, { run: true, project, ...options });
    await vitest.close();
    // Vitest leaves its own variables behind, and its exit code.
    const hadError = Boolean(process.exitCode);
    process.exitCode = 0;
    for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];

    const modules = vitest.state.getTestModules();
    for (const test of modules.flatMap((module) => [...module.children.allTests()])) {
      const result = test.result();
      if (result.state === 'passed') passed++;
      else if (result.state !== 'skipped') failed++;
      else if (result.note || !options.testNamePattern) {
        const tag = test.project.config.tags.find((each) => test.tags.includes(each.name));
        const reason = result.note ?? tag?.description ?? 'its suite did not run';
        skip(relative(root, test.module.moduleId), reason, test.fullName);
      }
    }
    if (modules.length === 0) throw new Error('no file of tests has such a name');
    if (hadError && failed === failedBefore) throw new Error('an error outside the tests');
  });

export function finish(): never {
  for (const [reason, names] of skipped) {
    console.log([`skipped ${reason}`, ...names.filter(Boolean)].join('\n          '));
  }
  console.log(`${passed} passed, ${failed} failed`);
  process.exit(failed === 0 ? 0 : 1);
}
