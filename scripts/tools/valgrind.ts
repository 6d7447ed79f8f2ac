import { cpSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, probe, toolsDirectory, Unavailable } from '../shell.js';
import { condaEnvironment } from './conda.js';

const VALGRIND = '3.25.1';

export interface Valgrind {
  readonly command: Command;
  /** They let a compiler find valgrind/memcheck.h, and nothing of the system's C library. */
  readonly flags: readonly string[];
}

/** Finds or installs Valgrind. An installed one will do only if it came with its headers. */
export async function valgrind(): Promise<Valgrind> {
  if (process.platform !== 'linux') throw new Unavailable('Valgrind needs Linux');
  const installed = probe('sh', ['-c', 'command -v valgrind'])?.trim();
  const own = installed && dirname(dirname(installed));
  const prefix =
    own && existsSync(join(own, 'include/valgrind/memcheck.h'))
      ? own
      : await condaEnvironment('valgrind', [`valgrind=${VALGRIND}`]);
  const program = join(prefix, 'bin/valgrind');
  if (probe(program, ['--quiet', 'true']) === undefined) {
    throw new Unavailable("Valgrind cannot start, most likely for want of glibc's debug symbols");
  }

  const headers = join(toolsDirectory, 'checks/include');
  cpSync(join(prefix, 'include/valgrind'), join(headers, 'valgrind'), {
    recursive: true,
    force: false,
  });
  return {
    command: [program, '--quiet', '--error-limit=no'],
    flags: ['-isystem', headers],
  };
}
