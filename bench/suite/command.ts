// The command: `npm run bench` in a clone, and `brwhash-bench` in the package.
import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { actionText } from './action.js';
import { changesOf, hasSlowdown } from './compare.js';
import { FLAGS, refusal, requestOf, type Typed, usageOf } from './flags.js';
import { familyOf, runtimeIn } from './hosts/runtimes.js';
import type { Catalogue, Plan } from './plan.js';
import { withProgress } from './progress.js';
import { checkFileSize, parseResults, type Results, resultsText } from './results.js';
import { joinRuns } from './rounds.js';
import type { Watcher } from './run.js';
import { comparisonText, terminalText } from './terminal.js';
import { exitWith, fail, readArguments } from './usage.js';

export interface Setup {
  /** What is typed before the options. */
  readonly name: string;
  /** The first is the default. */
  readonly runtimes: readonly string[];
  readonly pathOf: (typed: string) => string;
  readonly catalogueOf: (runtime: string) => Promise<Catalogue>;
  readonly launch: (plan: Plan, runtime: string, watcher: Watcher) => Promise<Results>;
}

/** A slowdown must last through this many more runs. */
const RETRIES = 2;

function checkWritable(path: string): void {
  if (existsSync(path) && statSync(path).isDirectory()) throw new Error('it is a folder');
  // The slash fails if what should be the folder is a file.
  accessSync(existsSync(path) ? path : `${dirname(path)}/.`, constants.W_OK);
}

function read(path: string): Results {
  checkFileSize(statSync(path).size);
  return parseResults(readFileSync(path));
}

/** Checks the files first, so that no mistake costs a whole run. Returns those that are read. */
function openFiles({ values, positionals }: Typed, { pathOf }: Setup) {
  const { json, action, compare, from, ...filters } = values;
  function open<T>(flag: string, file: string | undefined, use: (path: string) => T) {
    try {
      return file === undefined ? undefined : use(pathOf(file));
    } catch (error) {
      throw new Error(`--${flag} ${file}: ${(error as Error).message}`);
    }
  }
  open('json', json, checkWritable);
  open('action', action, checkWritable);
  const isSame = (a?: string, b?: string) => a && b && pathOf(a) === pathOf(b);
  if (isSame(json, action)) throw new Error('--json and --action must name different files');
  if (isSame(from, action)) throw new Error('--action would overwrite the results of --from');
  if (isSame(compare, json) || isSame(compare, action)) {
    throw new Error('the results of --compare would be overwritten: write to another file');
  }
  const [filter] = [...Object.keys(filters).map((flag) => `--${flag}`), ...positionals];
  if (from !== undefined && filter) {
    throw new Error(`--from times nothing, so it takes no ${filter[0] === '-' ? filter : 'task'}`);
  }
  return { saved: open('from', from, read), before: open('compare', compare, read) };
}

function checkRuntime(before: Results, runtime: string): void {
  const { name } = before.runtime;
  if (name.toLowerCase() === familyOf(runtime.toLowerCase())) return;
  throw new Error(
    `--compare has results from ${JSON.stringify(name)}, and these are from ${runtime}`,
  );
}

/** Returns a function that gets the results. Every mistake of the user's is thrown before then. */
async function prepare(typed: Typed, setup: Setup, before?: Results, saved?: Results) {
  if (saved) {
    if (before) checkRuntime(before, saved.runtime.name);
    return async (): Promise<Results> => saved;
  }
  const { runtime: word, browser } = typed.values;
  if (browser && word !== undefined) throw new Error('--browser takes no --runtime');
  const usual = before?.runtime.name.toLowerCase() ?? '';
  const runtime = runtimeIn(
    word ?? (browser ? 'chromium' : setup.runtimes.includes(usual) ? usual : setup.runtimes[0]),
    setup.runtimes,
  );
  if (before) checkRuntime(before, runtime);
  const request = requestOf(typed);
  const catalogue = await setup.catalogueOf(runtime);
  // These import brwhash, which a clone has only now built.
  const { planOf } = await import('./options.js');
  const { planAgain } = await import('./again.js');
  const plan = before
    ? planAgain(before, request, catalogue, refusal)
    : planOf(request, catalogue, refusal);
  const measure = () => withProgress((watcher) => setup.launch(plan, runtime, watcher));
  return async (): Promise<Results> => {
    let results = await measure();
    const isSuspect = () => before && results.complete && hasSlowdown(changesOf(before, results));
    for (let i = 0; i < RETRIES && isSuspect(); i++) {
      console.error('Something looks slower. Timing it again, to rule out noise.');
      results = joinRuns(results, await measure());
    }
    return results;
  };
}

/** `process.exit` would cut a long table short in a pipe. */
function exitAfterOutput(status: number, message: string): void {
  console.error(message);
  process.exitCode = status;
}

export async function runCommand(setup: Setup): Promise<void> {
  const typed = readArguments(usageOf(setup.name, setup.runtimes), FLAGS);
  const { before, getResults } = await (async () => {
    const { saved, before } = openFiles(typed, setup);
    return { before, getResults: await prepare(typed, setup, before, saved) };
  })().catch(({ message }: Error) => exitWith(`${message}\nSee ${setup.name} --help`));

  const results = await getResults().catch(fail);
  const changes = before ? changesOf(before, results) : [];
  if (before && changes.length > 0) console.log(comparisonText(before, results, changes));
  else console.log(terminalText(results));
  // A part of a run must not replace a whole one.
  if (!results.complete && !typed.values.from)
    return exitAfterOutput(130, 'Stopped. No file was written.');

  const { json, action } = typed.values;
  try {
    if (json !== undefined) writeFileSync(setup.pathOf(json), resultsText(results));
    if (action !== undefined) writeFileSync(setup.pathOf(action), actionText(results));
  } catch (error) {
    return exitAfterOutput(1, (error as Error).message);
  }
  if (before && changes.length === 0) {
    exitAfterOutput(2, '--compare has no line and size in common with these results');
  } else if (hasSlowdown(changes)) process.exitCode = 1;
}
