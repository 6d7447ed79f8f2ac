// Runs the built command in a folder of its own.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hex, pattern } from '../../support/bytes.js';
import { root, temporaryFolder } from '../../support/process.js';

export const key = pattern('lcg', 32);

/** Names, input and output have one byte in each character. */
export const raw = (text) => Buffer.from(text, 'latin1');

export function workplace(files = {}) {
  const cwd = temporaryFolder();
  const pathOf = (name) => Buffer.concat([Buffer.from(`${cwd}/`), raw(name)]);
  const write = (name, data) =>
    writeFileSync(pathOf(name), typeof data === 'string' ? raw(data) : data);
  for (const [name, data] of Object.entries(files)) write(name, data);

  const command = join(root, 'dist/esm/cli.js');
  const run = (program, args, { input = '', env } = {}) => {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd,
      input: typeof input === 'string' ? raw(input) : input,
      encoding: 'latin1',
      env: {
        PATH: process.env.PATH,
        LC_ALL: 'C',
        NODE: process.execPath,
        COMMAND: command,
        BRWHASH_KEY: hex(key),
        ...env,
      },
    });
    return { status, stdout, stderr };
  };
  return {
    pathOf,
    write,
    run,
    brwhash: (args, options) => run(process.execPath, [command, ...args], options),
    shell: (script, options) =>
      run('bash', ['--norc', '-c', `brwhash() { "$NODE" "$COMMAND" "$@"; }; ${script}`], options),
  };
}

export const succeeds = (stdout) => ({ status: 0, stdout, stderr: '' });
