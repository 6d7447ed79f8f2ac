// `run` of `brwhash/bench`, for any host.
import { checkOptions, wrongType } from '../../src/arguments.js';
import { withCode } from '../../src/errors.js';
import { planOf } from '../suite/options.js';
import type { Catalogue } from '../suite/plan.js';
import { type Host, runSuite } from '../suite/run.js';
import type { Options, Results } from './types.js';

type Type = readonly [words: string, accepts: (value: never) => boolean];

const typeOf = (type: string) => (value: unknown) => typeof value === type;
const listOf = (type: string): Type => [
  `an array of ${type}s`,
  (value) => Array.isArray(value) && Array.from(value).every(typeOf(type)),
];
const NUMBER: Type = ['a number', typeOf('number')];

const TYPES: Record<keyof Options, Type> = {
  algorithms: listOf('string'),
  backends: listOf('string'),
  peers: listOf('string'),
  tasks: listOf('string'),
  sizes: listOf('number'),
  rounds: NUMBER,
  milliseconds: NUMBER,
  modules: [
    'an object of functions',
    (value) => Object(value) === value && Object.values(value).every(typeOf('function')),
  ],
  signal: ['an AbortSignal', (value) => typeof Object(value).addEventListener === 'function'],
  onProgress: ['a function', typeOf('function')],
};

export async function runOn(
  hostOf: () => Host,
  catalogue: Catalogue,
  options: Options,
): Promise<Results> {
  checkOptions('run', Object.keys(TYPES), options);
  for (const [name, [words, accepts]] of Object.entries(TYPES)) {
    const value = options[name as keyof Options];
    if (value !== undefined && !accepts(value as never)) throw wrongType('run', name, words, value);
  }
  const plan = planOf(options, catalogue, (name, problem) =>
    withCode('ERR_BRWHASH_ARGUMENT', new RangeError(`run: ${name} ${problem}`)),
  );
  const { signal, onProgress = () => {} } = options;
  const results = await runSuite(hostOf(), plan, { signal, onProgress });
  if (results.lines.length === 0) throw signal?.reason;
  return results;
}
