// npm run test:all [-- --ci] [PART… FILTER…]
import { exitWith, readArguments } from './arguments.js';
import { PART_NAMES, runPart } from './checks/parts.js';
import { finish } from './report.js';

const USAGE = `usage: npm run test:all [-- PART… FILTER…], with parts from: ${PART_NAMES.join(', ')}

  --ci  run what .ci/run does after npm test: one host of each kind, and fewer cases`;

const options = { ci: { type: 'boolean' } } as const;
const { values, positionals: words } = readArguments(USAGE, { options, allowPositionals: true });
if (words.length > 0 && !PART_NAMES.includes(words[0])) exitWith(USAGE);

const filters = words.filter((word) => !PART_NAMES.includes(word));
const byDefault = (name: string) => words.length === 0 && !(values.ci && name === 'quick');
for (const name of PART_NAMES.filter((each) => words.includes(each) || byDefault(each))) {
  await runPart(name, filters, values.ci);
}
if (values.ci) console.log('skipped most random cases and long messages: left to test:all');
finish();
