// How a command reads its arguments and fails. The scripts of a clone use this too.
import { type ParseArgsConfig, parseArgs } from 'node:util';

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
