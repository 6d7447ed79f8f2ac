// Reads what was typed after `npm run TASK --`.
import { resolve } from 'node:path';
import { exitWith } from '../bench/suite/usage.js';

export { exitWith, fail, readArguments } from '../bench/suite/usage.js';

/** npm starts scripts in the project's root, but the user means a path from their own folder. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

/** The arguments, each of which must be a known name. */
export function typedNames(task: string, known: readonly string[]): string[] {
  const names = process.argv.slice(2);
  if (names.every((name) => known.includes(name))) return names;
  exitWith(`usage: npm run ${task} [-- NAME…], with names from: ${[...new Set(known)].join(', ')}`);
}
