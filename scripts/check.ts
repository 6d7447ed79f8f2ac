// npm run check: the checks in docs/internals/checks.md, each in its full form.
import { randomInt } from 'node:crypto';
import { FOR_FULL_FORM, fileOf, PARTS, type Part } from '../test/assurance/parts.js';
import { exitWith, readArguments } from './arguments.js';
import { provide } from './checks/needs.js';
import { plantFaults } from './checks/plant.js';
import { check, finish, runTests } from './report.js';
import { run } from './shell.js';

const ALL = Object.keys(PARTS) as Part[];

const USAGE = `usage: npm run check [-- NAME… OPTION…]

A name is a check or one of its parts: ${ALL.join(', ')}

  --seed N      repeat a run, whose seed is otherwise random
  --minutes N   let each fuzzer go on for so long, and not for one
  --only TEXT   run only the tests or timings whose titles hold this
  --quick       run the form that npm run test:all does
  --faults      plant faults in a copy of the project, and expect each to be caught
  --update      rewrite the reports in api/`;

const refuse = (problem: string): never => exitWith(`${problem}\n${USAGE}`);

const { positionals, values } = readArguments(USAGE, {
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: `${randomInt(1e9)}` },
    minutes: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
    quick: { type: 'boolean' },
    faults: { type: 'boolean' },
    update: { type: 'boolean', default: false },
  },
});
const { seed, minutes, only, quick, faults, update } = values;
if (!/^\d{1,9}$/.test(seed)) refuse('--seed must be a whole number of up to 9 digits');
if (!/^\d{1,4}(\.\d+)?$/.test(minutes)) refuse('--minutes must be a number below 10000');

const isIn = (part: string, name: string): boolean => `${part}/`.startsWith(`${name}/`);
for (const name of positionals) {
  if (!ALL.some((part) => isIn(part, name))) refuse(`There is no check named ${name}`);
}
const parts = ALL.filter(
  (part) => positionals.length === 0 || positionals.some((name) => isIn(part, name)),
);

if (faults) {
  await plantFaults(parts, only);
  finish();
}

const needs = parts.flatMap((part) => PARTS[part]);
await provide(needs.filter((need) => !quick || need !== FOR_FULL_FORM));

const files = parts.filter((part) => part !== 'timing').map(fileOf);
if (files.length > 0) {
  if (!quick) {
    console.log(`The seed is ${seed}`);
    Object.assign(process.env, { CHECK_SEED: seed, CHECK_MINUTES: minutes });
  }
  const testNamePattern = only.replace(/\W/g, '\\$&');
  await runTests(['unit', 'slow', 'assurance'], files, { update, testNamePattern });
}

// Last and alone, since it needs a quiet machine.
if (parts.includes('timing') && !quick) {
  const args = [...process.execArgv, fileOf('timing'), only];
  await check('no timing depends on a secret', () =>
    run(process.execPath, args, { stdio: 'inherit' }),
  );
}
finish();
