// npm run bench [-- TASK… OPTION…]

import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { actionText } from '../bench/suite/action.js';
import { checkFileSize, parseResults, type Results, resultsText } from '../bench/suite/results.js';
import { terminalText } from '../bench/suite/terminal.js';
import { typedPath } from './arguments.js';
import { buildPackage } from './build/package.js';

const USAGE = `usage: npm run bench [-- TASK… OPTION…]

Times every algorithm on every back end beside its peers. A list has commas, and a
name in it may be cut short to pick several: --algorithm sip,mac --backend wasm

  --algorithm LIST  algorithms
  --backend LIST    back ends
  --peer LIST       libraries, or none
  --size LIST       message sizes, such as 64,4K,1M
  --rounds N        rounds at each size
  --time MS         each line's time in a round
  --browser         run in Chromium, and not in Node
  --json FILE       also write the results
  --action FILE     also write them for github-action-benchmark
  --from FILE       read results, and time nothing

Name tasks to time those instead: batch, js, async, short, sign, cipher, hkdf, stream, bundle, command or all`;

const LIST = { type: 'string', multiple: true } as const;
const ONE = { type: 'string' } as const;
const OPTIONS = {
  algorithm: LIST,
  backend: LIST,
  peer: LIST,
  size: LIST,
  rounds: ONE,
  time: ONE,
  browser: { type: 'boolean' },
  json: ONE,
  action: ONE,
  from: ONE,
  help: { type: 'boolean', short: 'h' },
} as const;

function withFile<T>(flag: string, file: string, action: (path: string) => T): T {
  try {
    return action(typedPath(file));
  } catch (error) {
    throw new Error(`--${flag} ${file}: ${(error as Error).message}`);
  }
}

function demandWritable(path: string): void {
  if (existsSync(path) && statSync(path).isDirectory()) throw new Error('it is a folder');
  accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
}

function read(path: string): Results {
  checkFileSize(statSync(path).size);
  return parseResults(readFileSync(path));
}

/** Checks the arguments, so that no mistake costs a whole run. The result does the work. */
async function prepare(): Promise<() => unknown> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { help, json, action, from, ...filters } = values;
  if (help) return () => console.log(USAGE);

  if (json !== undefined) withFile('json', json, demandWritable);
  if (action !== undefined) withFile('action', action, demandWritable);
  if (json !== undefined && action !== undefined && typedPath(json) === typedPath(action)) {
    throw new Error('--json and --action must name different files');
  }
  const show = (results: Results): void => {
    if (json !== undefined) writeFileSync(typedPath(json), resultsText(results));
    if (action !== undefined) writeFileSync(typedPath(action), actionText(results));
    console.log(terminalText(results));
  };

  if (from !== undefined) {
    const [filter] = Object.keys(filters);
    if (filter || positionals.length > 0) {
      throw new Error(`--from times nothing, so it takes no ${filter ? `--${filter}` : 'task'}`);
    }
    if (action !== undefined && typedPath(action) === typedPath(from)) {
      throw new Error('--action would overwrite the results of --from');
    }
    const results = withFile('from', from, read);
    return () => show(results);
  }
  await buildPackage();
  const { planOf, planOfTasks } = await import('../bench/suite/options.js');
  const plan = positionals.length > 0 ? planOfTasks(positionals, filters) : planOf(filters);
  const { launch } = await import('./bench/suite.js');
  return async () => show(await launch(plan, filters.browser ?? false));
}

function fail(status: number, hint: string): (error: Error) => never {
  return ({ message }) => {
    console.error(`${message}${hint}`);
    process.exit(status);
  };
}

await prepare()
  .catch(fail(2, '\nSee npm run bench -- --help'))
  .then((work) => work())
  .catch(fail(1, ''));
