// npm run bench [-- TASK… OPTION…]
import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { actionText } from '../bench/suite/action.js';
import { runtimeIn } from '../bench/suite/hosts/runtimes.js';
import { checkFileSize, parseResults, type Results, resultsText } from '../bench/suite/results.js';
import { terminalText } from '../bench/suite/terminal.js';
import { exitWith, fail, readArguments, typedPath } from './arguments.js';
import { buildPackage } from './build/package.js';
import { RUNTIMES } from './tools/table.js';

const USAGE = `usage: npm run bench [-- TASK… OPTION…]

Times every algorithm on every back end beside its peers. A list has commas, and a
name in it may be cut short to pick several: --algorithm sip,mac --backend wasm

  --algorithm LIST  algorithms
  --backend LIST    back ends
  --peer LIST       libraries, or none
  --size LIST       message sizes, such as 64,4K,1M
  --rounds N        rounds at each size
  --time MS         each line's time in a round
  --runtime NAME    node, node26, bun, deno, chromium or firefox
  --browser         the same as --runtime chromium
  --json FILE       also write the results
  --action FILE     also write them for github-action-benchmark
  --from FILE       read results, and time nothing

Name tasks to time those instead: calls (or its sign, seal, cipher, short, long, text, hex,
verify, updates, hkdf or decode), batch, js, async, stream, bundle, command or all`;

const LIST = { type: 'string', multiple: true } as const;
const ONE = { type: 'string' } as const;
const OPTIONS = {
  algorithm: LIST,
  backend: LIST,
  peer: LIST,
  size: LIST,
  rounds: ONE,
  time: ONE,
  runtime: ONE,
  browser: { type: 'boolean' },
  json: ONE,
  action: ONE,
  from: ONE,
} as const;

const refuse = (problem: string): never => exitWith(`${problem}\nSee npm run bench -- --help`);

function orRefuse<T>(action: () => T, context = ''): T {
  try {
    return action();
  } catch (error) {
    return refuse(context + (error as Error).message);
  }
}

function checkWritable(path: string): void {
  if (existsSync(path) && statSync(path).isDirectory()) throw new Error('it is a folder');
  accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
}

function read(path: string): Results {
  checkFileSize(statSync(path).size);
  return parseResults(readFileSync(path));
}

// The arguments are checked first, so that no mistake costs a whole run.
const { values, positionals } = readArguments(USAGE, { options: OPTIONS, allowPositionals: true });
const { json, action, from, ...filters } = values;
for (const [flag, file] of Object.entries({ json, action })) {
  if (file !== undefined) orRefuse(() => checkWritable(typedPath(file)), `--${flag} ${file}: `);
}
const isActionFile = (file?: string) => action && file && typedPath(file) === typedPath(action);
if (isActionFile(json)) refuse('--json and --action must name different files');
if (isActionFile(from)) refuse('--action would overwrite the results of --from');

function load(file: string): Results {
  const [filter] = Object.keys(filters);
  if (filter) refuse(`--from times nothing, so it takes no --${filter}`);
  if (positionals.length > 0) refuse('--from times nothing, so it takes no task');
  return orRefuse(() => read(typedPath(file)), `--from ${file}: `);
}

async function measure(): Promise<Results> {
  const runtime = orRefuse(() => runtimeIn(filters, RUNTIMES));
  await buildPackage();
  const { planOf, planOfTasks } = await import('../bench/suite/options.js');
  const plan = orRefuse(() =>
    positionals.length > 0 ? planOfTasks(positionals, filters, runtime) : planOf(filters, runtime),
  );
  const { launch } = await import('./bench/suite.js');
  return launch(plan, runtime);
}

const results = from === undefined ? await measure().catch(fail) : load(from);
if (json !== undefined) writeFileSync(typedPath(json), resultsText(results));
if (action !== undefined) writeFileSync(typedPath(action), actionText(results));
console.log(terminalText(results));
