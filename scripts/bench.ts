// npm run bench [-- TASK… OPTION…]
import { runCommand } from '../bench/suite/command.js';
import { BROWSERS } from '../bench/suite/hosts/runtimes.js';
import { typedPath } from './arguments.js';
import { buildPackage } from './build/package.js';
import { RUNTIMES } from './tools/table.js';

/** The suite imports the package, so it can be loaded only after the build. */
async function suite(): Promise<typeof import('./bench/suite.js')> {
  await buildPackage();
  return import('./bench/suite.js');
}

await runCommand({
  name: 'npm run bench --',
  runtimes: ['node', ...RUNTIMES, ...BROWSERS],
  pathOf: typedPath,
  catalogueOf: async (runtime) => (await suite()).catalogueOf(runtime),
  launch: async (...args) => (await suite()).launch(...args),
});
