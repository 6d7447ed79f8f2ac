// The command. scripts/build/launcher.ts builds the files that start it.
import { type Request, readRequest } from './arguments.js';
import { check } from './check.js';
import { info, version } from './info.js';
import { prepareKey } from './key.js';
import { keygen } from './keygen.js';
import { labelOf } from './list-format.js';
import { namesIn } from './names.js';
import { HELP, isStreamCommand } from './options.js';
import { Failure, flush, print, usageError, warn } from './output.js';
import { findAlgorithm } from './package.js';
import { stream } from './stream.js';
import { sum, sumFound } from './sum.js';

const isStandardInput = (name = ''): boolean =>
  /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/0)$/.test(name);

async function run({ command, options, files, keyFiles }: Request): Promise<void> {
  if (command === 'help') return print(HELP);
  if (command === 'version') return print(`${version()}\n`);
  if (command === 'info') return info();

  const namesFile = options['files0-from'];
  if (keyFiles.some(isStandardInput) && [...files, namesFile].some(isStandardInput)) {
    throw usageError('standard input cannot hold both the key and a file');
  }
  if (isStreamCommand(command)) return stream(command, options, keyFiles, files[0]);

  const algorithm = await findAlgorithm(options.algorithm);
  if (command === 'keygen') return keygen(algorithm, options.output);

  const keyed = await prepareKey(algorithm, options['key-file']);
  try {
    const unsealed = options.unsealed ?? false;
    if (command === 'sum') {
      const label = options.tag && labelOf(algorithm);
      const style = { label, isBinary: options.binary, isZeroEnded: options.zero };
      const sumOptions = { keyed, unsealed, style, recursive: options.recursive ?? false };
      await (namesFile === undefined
        ? sum(sumOptions, files)
        : sumFound(sumOptions, namesIn(namesFile)));
    } else {
      const shows = options.status ? 'none' : options.quiet ? 'failures' : 'all';
      const ignoresMissing = options['ignore-missing'] ?? false;
      await check({ keyed, unsealed, shows, ignoresMissing }, files);
    }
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
