// Runs a part, unless it has passed with the same files, tools, Node and machine.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus, release } from 'node:os';
import { dirname, join } from 'node:path';
import { begin, isFresh, type Target } from '../build/stamp.js';
import { provide } from '../checks/needs.js';
import { secondsSince, step, type Tally, tally } from '../report.js';
import { projectFiles, readText, root, toolsDirectory } from '../shell.js';
import type { Part } from './parts.js';

/** The variables that the package, the tests or the builds read. */
const READ = /^(BRWHASH_|CHECK_|NODE_OPTIONS$|CI$|LANG$|LC_|LD_|TZ$)/;

const surroundings = (): unknown => [
  ...[process.execPath, process.versions, process.env.npm_config_user_agent, release()],
  cpus().map(({ model }) => model),
  readText('/proc/cpuinfo')?.match(/^(flags|Features).*/m)?.[0],
  Object.entries(process.env)
    .filter(([name]) => READ.test(name))
    .sort(),
  readText(process.env.PUBLISHED_DIGESTS ?? join(root, '../shared/published-digests.json')),
];

/** With `force` it runs in any case. A filtered run always does, and is not recorded. */
export async function runPart(
  name: string,
  part: Part,
  filters: string[],
  force = false,
): Promise<void> {
  const [start, before] = [Date.now(), structuredClone(tally)];
  const provided = await provide(part.needs);
  if (filters.length > 0) return step(name, () => part.run(filters, provided));

  const record = join(toolsDirectory, 'passed', `${name}.json`);
  const sources = projectFiles().filter((file) => !part.ignores?.test(file));
  const isReady = tally.failed === before.failed;
  const target: Target = {
    name: `passed/${name}`,
    inputs: [...sources, ...(isReady && part.needs.includes('package') ? ['dist'] : [])],
    settings: JSON.stringify([provided, surroundings()]),
    outputs: [record],
  };
  if (!force && isReady && isFresh(target)) {
    const earlier: Tally = JSON.parse(readText(record) ?? '');
    tally.passed += earlier.passed;
    tally.skipped.push(...earlier.skipped);
    return console.log(`cached  ${name}: ${earlier.passed} passed with these same inputs`);
  }

  const finish = begin(target);
  await step(name, () => part.run([], provided));
  const own: Tally = {
    passed: tally.passed - before.passed,
    failed: tally.failed - before.failed,
    skipped: tally.skipped.slice(before.skipped.length),
  };
  console.log(`${own.failed > 0 ? 'FAILED' : 'done  '}  ${name} (${secondsSince(start)})`);
  if (own.failed > 0) return;
  mkdirSync(dirname(record), { recursive: true });
  writeFileSync(record, JSON.stringify(own));
  finish();
}
