#!/usr/bin/env node
import { HELP, type Request, readRequest } from './arguments.js';
import { check } from './check.js';
import { STANDARD_INPUT } from './files.js';
import { info, version } from './info.js';
import { underKey } from './key.js';
import { keygen } from './keygen.js';
import { findAlgorithm } from './library.js';
import { ClosedPipe, Failure, print, warn, wrongUse } from './output.js';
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
  if (command === 'sum' && algorithm.kind === 'one-time-mac' && files.length > 1) {
    throw wrongUse(`a ${algorithm.name} key serves one file: two tags would let anyone forge more`);
  }
  const keyed = await underKey(algorithm, options['key-file']);
  if (command === 'sum' && algorithm.kind === 'universal' && process.stderr.isTTY) {
    warn(`${algorithm.name} is not a MAC: keep its output secret, for it reveals the key`);
  }
  try {
    const shows = options.status ? 'none' : options.quiet ? 'failures' : 'all';
    await (command === 'sum' ? sum(keyed, files) : check({ algorithm, keyed, shows }, files));
  } finally {
    keyed.destroy();
  }
}

// `print` learns of a failed write from its callback, and a lost warning has nowhere to go.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await run(readRequest());
} catch (error) {
  if (error instanceof Failure) {
    warn(error.message);
    process.exitCode = error.status;
  } else if (!(error instanceof ClosedPipe)) {
    throw error;
  }
}
