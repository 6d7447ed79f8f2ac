// The command's options, and what they ask the suite for.
import type { ParseArgsConfig, parseArgs } from 'node:util';
import type { Refusal, Request } from './options.js';

export const usageOf = (name: string, runtimes: readonly string[]): string =>
  `usage: ${name} [TASK…] [OPTION…]

Times every algorithm on every back end beside its peers. A list has commas, and a
name in it may be cut short to pick several: --algorithm sip,mac --backend wasm

  --algorithm LIST  algorithms
  --backend LIST    back ends
  --peer LIST       libraries, or none
  --size LIST       message sizes, such as 64,4K,1M
  --rounds N        rounds at each size
  --time MS         each line's time in a round
  --runtime NAME    ${runtimes.join(', ')}
  --json FILE       also write the results
  --action FILE     also write them for github-action-benchmark
  --compare FILE    time what FILE holds, and exit 1 if we are slower beyond the noise
  --from FILE       read results, and time nothing

Name tasks to time those instead: calls (or its sign, seal, jwt, compat, cipher, short, long,
text, hex, verify, updates, hkdf or decode), batch, js, async, stream, bundle, command or all`;

const LIST = { type: 'string', multiple: true } as const;
const ONE = { type: 'string' } as const;

export const FLAGS = {
  allowPositionals: true,
  options: {
    ...{ algorithm: LIST, backend: LIST, peer: LIST, size: LIST, rounds: ONE, time: ONE },
    ...{ runtime: ONE, browser: { type: 'boolean' } },
    ...{ json: ONE, action: ONE, compare: ONE, from: ONE },
  },
} as const satisfies ParseArgsConfig;

export type Typed = ReturnType<typeof parseArgs<typeof FLAGS>>;

const NAMES: Record<keyof Request, string> = {
  algorithms: '--algorithm',
  backends: '--backend',
  peers: '--peer',
  tasks: 'The task',
  sizes: '--size',
  rounds: '--rounds',
  milliseconds: '--time',
};

export const refusal: Refusal = (option, problem) =>
  new Error(`${NAMES[option]} ${problem}${problem.endsWith('task') ? '. A list has commas.' : ''}`);

const listed = (values: readonly string[] | undefined): string[] | undefined =>
  values?.flatMap((value) => value.split(',')).map((each) => each.trim());

function sizeIn(word: string): number {
  const [, digits, unit = ''] = word.match(/^(\d+) ?(?:([km])(?:i?b)?|b)?$/i) ?? [];
  if (digits) return Number(digits) * ({ k: 2 ** 10, m: 2 ** 20 }[unit.toLowerCase()] ?? 1);
  throw refusal('sizes', `"${word}" must be from 1 to 256M, such as 64, 4K or 1M`);
}

function numberIn(option: keyof Request, word: string | undefined): number | undefined {
  if (word === undefined) return undefined;
  if (/^\d+$/.test(word)) return Number(word);
  throw refusal(option, `"${word}" must be a whole number`);
}

export const requestOf = ({ values, positionals }: Typed): Request => ({
  algorithms: listed(values.algorithm),
  backends: listed(values.backend),
  peers: listed(values.peer),
  tasks: positionals.length > 0 ? listed(positionals) : undefined,
  sizes: listed(values.size)?.map(sizeIn),
  rounds: numberIn('rounds', values.rounds),
  milliseconds: numberIn('milliseconds', values.time),
});
