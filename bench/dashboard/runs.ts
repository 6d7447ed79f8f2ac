// The page's runs: the recorded ones, and those that the visitor measured or loaded.
import { sha256 } from 'brwhash';
import { checkFileSize, parseResults, type Results } from '../suite/results.js';
import { byId, onFiles } from './dom.js';
import { listRun, listUnreadable } from './run-list.js';
import { runName } from './run-names.js';
import { store, storedRuns, unstore } from './storage.js';
import { topicsIn } from './topics.js';
import type { Run } from './view.js';

function parse(file: Uint8Array): Results {
  const results = parseResults(file);
  if (topicsIn(results).length === 0) throw new Error('it times nothing of brwhash');
  return results;
}

async function read(file: File): Promise<Results> {
  checkFileSize(file.size);
  return parse(new Uint8Array(await file.arrayBuffer()));
}

/** It depends only on the results, so a link to a run works for anyone who loads the same file. */
const idOf = (results: Results): string =>
  sha256(
    JSON.stringify([
      results.date,
      results.runtime.name,
      results.lines.map(({ id, points }) => [id, points.map(({ nanoseconds }) => nanoseconds)]),
    ]),
    'hex',
  ).slice(0, 12);

export interface Runs {
  readonly all: readonly Run[];
  readonly add: (results: Results, origin: string) => void;
}

/** `onChange` gets the runs that were added, and none after a removal. */
export function setUpRuns(recorded: readonly Run[], onChange: (added: Run[]) => void): Runs {
  const all: Run[] = [];
  const unreadable = new Map<string, HTMLElement>();

  function list(run: Run, whyUnstored?: string): void {
    const onRemove = (): void => {
      all.splice(all.indexOf(run), 1);
      unstore(run.id);
      onChange([]);
    };
    listRun(run, onRemove, whyUnstored);
    all.push(run);
  }

  /** Returns the earlier run if the page already has these results. */
  function keep(results: Results, origin: string): Run {
    const id = idOf(results);
    const earlier = all.find((run) => run.id === id);
    if (earlier) return earlier;
    let run = { id, results, origin, isRecorded: false };
    for (let copy = 2; all.map(runName).includes(runName(run)); copy++) {
      run = { ...run, origin: `${origin} (${copy})` };
    }
    unreadable.get(id)?.remove();
    list(run, store(run));
    return run;
  }

  for (const run of recorded) list(run);
  for (const { id, origin, json } of storedRuns()) {
    try {
      list({ id, origin, results: parse(new TextEncoder().encode(json)), isRecorded: false });
    } catch (error) {
      const card = listUnreadable((error as Error).message, () => unstore(id));
      unreadable.set(id, card);
    }
  }

  onFiles('load', 'results-file', async (files) => {
    const [added, problems]: [Run[], string[]] = [[], []];
    for (const file of files) {
      try {
        const results = await read(file);
        const count = all.length;
        const run = keep(results, file.name);
        added.push(run);
        if (all.length === count && run.origin !== file.name) {
          problems.push(`${file.name} is already here, as ${runName(run)}.`);
        }
      } catch (error) {
        problems.push(`${file.name} was not loaded: ${(error as Error).message}.`);
      }
    }
    if (added.length > 0) onChange(added);
    byId('problem').textContent = problems.join('\n');
    if (problems.length === 0) byId('views').scrollIntoView();
  });
  return { all, add: (results, origin) => onChange([keep(results, origin)]) };
}
