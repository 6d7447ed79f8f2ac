#!/usr/bin/env node
import { HELP, type Request, readRequest } from './arguments.js';
import { check } from './check.js';
import { STANDARD_INPUT } from './files.js';
import { info, version } from './info.js';
import { underKey } from './key.js';
import { keygen } from './keygen.js';
import { Failure, flush, print, warn, wrongUse } from './output.js';
import { findAlgorithm } from './package.js';
import { sum } from './sum.js';

async function run({ command, options, files }: Request): Promise<void> {
  if (command === 'help') return print(HELP);
  if (command === 'version') return print(`${version()}\n`);
  if (command === 'info') return info();

  const algorithm = await findAlgorithm(options.algorithm);
  if (command === 'keygen') return keygen(algorithm, options.output);

  if (options['key-file'] === STANDARD_INPUT && files.includes(STANDARD_INPUT)) {
    throw wrongUse('standard input cannot hold both the key and a file');
  }
  const keyed = await underKey(algorithm, options['key-file']);
  try {
    const shows = options.status ? 'none' : options.quiet ? 'failures' : 'all';
    const unsealed = options.unsealed ?? false;
    if (command === 'sum') await sum(keyed, files, unsealed);
    else await check({ keyed, shows, unsealed }, files);
  } finally {
    keyed.destroy();
  }
}

try {
  await run(readRequest()).finally(flush);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  warn(error.message);
  process.exitCode = error.status;
}
