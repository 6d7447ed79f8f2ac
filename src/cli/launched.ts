// Recovers the arguments from the launchers, which hide them from Node: see scripts/build/launcher.ts.
import { readFileSync } from 'node:fs';
import { fromUnicode } from './output.js';

/** Node replaces bytes that are not UTF-8. On Linux, /proc still has them. */
function rawArguments(): string[] {
  const args = process.argv.slice(2);
  if (process.platform !== 'linux' || !args.some((arg) => arg.includes('\ufffd'))) {
    return args.map(fromUnicode);
  }
  return readFileSync('/proc/self/cmdline', 'latin1')
    .split('\0')
    .slice(-args.length - 1, -1);
}

/** Splits as Microsoft's C runtime and Node do. Backslashes are special only before a quote. */
export function splitCommandLine(line: string): string[] {
  const args: string[] = [];
  let arg: string | undefined;
  let isQuoted = false;
  for (let at = 0; at < line.length; at++) {
    if (!isQuoted && /[ \t]/.test(line[at])) {
      if (arg !== undefined) args.push(arg);
      arg = undefined;
      continue;
    }
    let slashes = 0;
    for (; line[at] === '\\'; at++) slashes++;
    arg = (arg ?? '') + '\\'.repeat(line[at] === '"' ? slashes >> 1 : slashes);
    if (line[at] !== '"') {
      if (slashes > 0) at--;
      else arg += line[at];
    } else if (slashes % 2 === 1) {
      arg += '"';
    } else if (isQuoted && line[at + 1] === '"') {
      arg += line[++at];
    } else {
      isQuoted = !isQuoted;
    }
  }
  return arg === undefined ? args : [...args, arg];
}

export function givenArguments(): string[] {
  const { BRWHASH_COMMAND_LINE: line, BRWHASH_ARGUMENT_MARK: mark } = process.env;
  if (process.platform === 'win32' && line !== undefined) {
    return splitCommandLine(line).slice(1).map(fromUnicode);
  }
  const args = rawArguments();
  const areMarked = mark === '+' && args.every((arg) => arg.startsWith(mark));
  return areMarked ? args.map((arg) => arg.slice(1)) : args;
}
