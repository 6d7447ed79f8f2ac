// Builds the two files that start the command: dist/brwhash, which package.json names, and its twin
// for Windows.
//
// Node acts on some options wherever they stand, even after the script and after `--`. With
// `#!/usr/bin/env node`, a file named `--env-file=x` would so make `brwhash *` run its folder's code.
// These launchers keep such arguments from Node. They are built, and not kept as files, because their
// first line and their line ends must survive every editor and checkout.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OPTIONS } from '../../src/cli/options.js';

export const LAUNCHER = 'dist/brwhash';

/**
 * Each reader must find something else in this line:
 *
 * - Linux reads 255 bytes of it at most, and macOS reads up to the second `#`. Both run /bin/sh.
 * - npm's shims for Windows would run /bin/sh too. But their pattern for the line fails at U+2028, so
 *   they run the file by its name, and for that name Windows finds brwhash.cmd.
 * - Git Bash and the BSDs take the rest for the name of a script. It is too long for any file to have,
 *   so their error shows it.
 */
const FIRST_LINE = `${'#!/bin/sh'.padEnd(256)}${'# In Git Bash run brwhash.cmd, and on BSD put sh before the path of brwhash. '.padEnd(300, '.')}\u2028`;

const OWN_OPTIONS = Object.keys(OPTIONS)
  .map((name) => `--${name}|--${name}=*`)
  .join('|');

/**
 * If a long option is not the command's own, this puts a `+` before every argument, and
 * src/cli/launched.ts takes it off. One `set` does that, since each copies all the arguments.
 * The text that `eval` gets holds only their numbers.
 */
const SHELL = [
  'export BRWHASH_ARGUMENT_MARK=',
  `for each do case $each in --|${OWN_OPTIONS}) ;; --*) BRWHASH_ARGUMENT_MARK=+ ;; esac; done`,
  'if [ "$BRWHASH_ARGUMENT_MARK" ]; then',
  `eval "set -- $(n=0; for each do n=$((n + 1)); printf ' "+\${%d}"' $n; done)"; fi`,
  'exec node -- "$0" "$@"',
];

/** To the shell, `':' //;` does nothing. To JavaScript, it makes the rest of the line a comment. */
const SCRIPT = [FIRST_LINE, ...SHELL.map((line) => `':' //; ${line}`), "import('./esm/cli.js');"];

/** On Windows the arguments are one line of text, which goes in a variable. */
const BATCH = [
  '@echo off',
  'setlocal DisableDelayedExpansion',
  // Otherwise cmd.exe would look for `node` in the current folder first.
  'set NoDefaultCurrentDirectoryInExePath=1',
  'set BRWHASH_COMMAND_LINE=brwhash %*',
  'node "%~dp0esm\\cli.js"',
  'exit /b %errorlevel%',
];

export function buildLaunchers(root: string): void {
  writeFileSync(join(root, LAUNCHER), `${SCRIPT.join('\n')}\n`, { mode: 0o755 });
  writeFileSync(join(root, `${LAUNCHER}.cmd`), `${BATCH.join('\r\n')}\r\n`);
}
