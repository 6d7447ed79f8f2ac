// Looks for a message of up to 8 KiB that takes over 15% longer than a longer one.
// The arguments after the suite's name narrow it to some algorithms, back ends and forms of call.
import { randomBytes } from 'node:crypto';
import { algorithms } from 'brwhash';
import { backends } from 'brwhash/backends';
import { machine, printTable } from '../report.js';
import { SIZES, worstCliff } from './search.js';

const LIMIT = 1.15;

type Call = (...args: unknown[]) => unknown;
type Subject = Call & {
  readonly name: string;
  readonly keyLength: number;
  readonly outputLength: number;
  readonly withKey?: (key: Uint8Array) => Call;
};

const noise = randomBytes(Math.max(...SIZES));
const MESSAGES = {
  bytes: SIZES.map((size) => noise.subarray(0, size)),
  string: SIZES.map((size) => Buffer.alloc(size, 'message ').toString('latin1')),
};

const CHOICES = {
  algorithm: Object.keys(algorithms),
  backend: backends.map(({ name }): string => name),
  key: ['raw', 'prepared'],
  message: Object.keys(MESSAGES),
  output: ['fresh', 'given', 'hex', 'base64'],
};

const names = process.argv.slice(3);
const known = Object.values(CHOICES).flat();
if (names.some((name) => !known.includes(name))) {
  console.error(`usage: npm run bench -- cliffs [NAME…], with names from: ${known.join(', ')}`);
  process.exit(2);
}

/** Those that are named, or else all. */
function chosen(choices: readonly string[]): readonly string[] {
  const named = choices.filter((choice) => names.includes(choice));
  return named.length > 0 ? named : choices;
}

/** Undefined if the algorithm has no such form of key. */
function callOf(subject: Subject, keyForm: string, outputForm: string) {
  const given = new Uint8Array(subject.outputLength);
  const output = outputForm === 'fresh' ? undefined : outputForm === 'given' ? given : outputForm;
  const key = randomBytes(subject.keyLength);
  if (keyForm === 'raw' && subject.keyLength > 0) {
    return (message: unknown) => subject(key, message, output);
  }
  const prepared = subject.keyLength === 0 ? subject : subject.withKey?.(key);
  return keyForm === 'prepared' && prepared
    ? (message: unknown) => prepared(message, output)
    : undefined;
}

console.log(`cliffs: ${machine}, ${SIZES.length} sizes\n`);
const printRow = printTable([
  ['Algorithm', 14],
  ['Back end', 17],
  ['Key', 8],
  ['Message', 7],
  ['Output', 6],
  ['Worst', 5],
  ['Size', 6],
  ['Against', 6],
  ['Target', 12],
]);

const forms = chosen(CHOICES.key).flatMap((key) =>
  chosen(CHOICES.message).flatMap((message) =>
    chosen(CHOICES.output).map((output) => [key, message, output]),
  ),
);

for (const backend of backends.filter(({ name }) => chosen(CHOICES.backend).includes(name))) {
  for (const name of chosen(CHOICES.algorithm)) {
    const subject = backend.algorithms[name as keyof typeof algorithms] as unknown as Subject;
    for (const [key, message, output] of forms) {
      const call = callOf(subject, key, output);
      if (call === undefined) continue;
      const messages: readonly unknown[] = MESSAGES[message as keyof typeof MESSAGES];
      const { ratio, shorter, longer } = worstCliff(
        call,
        name.startsWith('vec') ? messages.map((part) => [part]) : messages,
      );
      printRow([
        ...[name, backend.name, key, message, output],
        ...[`${ratio.toFixed(2)}×`, `${shorter} B`, `${longer} B`],
        `${LIMIT}× ${ratio <= LIMIT ? 'met' : 'missed'}`,
      ]);
    }
  }
}
