// Reads what was typed after `npm run TASK --`.
import { resolve } from 'node:path';

/** npm starts scripts at the project's root, but a path is meant from where the user stands. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

/** The arguments. One that is not known ends the process with the task's usage. */
export function typedNames(task: string, known: readonly string[]): string[] {
  const names = process.argv.slice(2);
  if (names.every((name) => known.includes(name))) return names;
  const choices = [...new Set(known)].join(', ');
  console.error(`usage: npm run ${task} [-- NAME…], with names from: ${choices}`);
  process.exit(2);
}
