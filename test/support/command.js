// Runs the built command in a folder of its own.
import { spawnSync } from 'node:child_process';
import { createHmac, hkdfSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hex, pattern } from './bytes.js';
import { root, temporaryFolder } from './process.js';

export const key = pattern('lcg', 32);

/** Names, input and output have one byte in each character. */
export const raw = (text) => Buffer.from(text, 'latin1');

/** The seal of lines with no escapes, as docs/cli.md defines it. */
export function sealOf(lines, algorithm = 'mac', own = key) {
  const entries = Array.from(
    lines.matchAll(/^(\w+) {2}(.*)\n/gm),
    ([, tag, name]) => `${name}\0${tag}\n`,
  );
  const derived = Buffer.from(hkdfSync('sha256', own, 'brwhash list seal 1', algorithm, 32));
  const tag = createHmac('sha256', derived)
    .update(raw(entries.join('')))
    .digest('hex');
  return `# brwhash-seal-1 ${entries.length} ${tag}\n`;
}

export const sealed = (lines, ...rest) => lines + sealOf(lines, ...rest);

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
    /** What a terminal is sent, from standard output and standard error. */
    onTerminal(args, skip) {
      skip(
        !run('script', ['--version']).stdout?.includes('util-linux'),
        "util-linux's script is missing",
      );
      const { stdout } = run('script', ['-qec', `"$NODE" "$COMMAND" ${args}`, '/dev/null']);
      return stdout.replaceAll('\r\n', '\n');
    },
    shell: (script, options) =>
      run('bash', ['--norc', '-c', `brwhash() { "$NODE" "$COMMAND" "$@"; }; ${script}`], options),
  };
}

export const succeeds = (stdout) => ({ status: 0, stdout, stderr: '' });
