// Reads what was typed after `npm run TASK --`.
import { resolve } from 'node:path';
import { type ParseArgsConfig, parseArgs } from 'node:util';

/** npm starts scripts in the project's root, but the user means a path from their own folder. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

/** Prints the message with no stack trace, and exits. The status 2 is for wrong arguments. */
export function exitWith(message: string, status = 2): never {
  console.error(message);
  process.exit(status);
}

export const fail = ({ message }: Error): never => exitWith(message, 1);

/** Node's `parseArgs`. It also answers `--help`, and an unknown option, with the usage. */
export function readArguments<const T extends ParseArgsConfig>(usage: string, config: T) {
  if (process.argv.some((word) => word === '--help' || word === '-h')) {
    console.log(usage);
    process.exit(0);
  }
  try {
    return parseArgs(config);
  } catch (error) {
    return exitWith(`${(error as Error).message}\n${usage}`);
  }
}

/** The arguments, each of which must be a known name. */
export function typedNames(task: string, known: readonly string[]): string[] {
  const names = process.argv.slice(2);
  if (names.every((name) => known.includes(name))) return names;
  exitWith(`usage: npm run ${task} [-- NAME…], with names from: ${[...new Set(known)].join(', ')}`);
}
