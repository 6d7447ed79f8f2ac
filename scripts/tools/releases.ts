// The oldest and the newest release of each runtime that the docs name.
import { join } from 'node:path';
import { probe } from '../shell.js';
import { condaEnvironment } from './conda.js';
import { npmTools, runtime } from './npm.js';

const NEWEST_NODE = '26.10.0';

/** These are pinned in scripts/tools/npm, for Linux x64. conda-forge has no Node 20.11. */
const older = (path: string) => (): string => join(npmTools(), path);

const FINDERS: Record<string, () => Promise<string> | string | undefined> = {
  'node 20.11.0': older('node-20.11.0/bin/node'),
  [`node ${NEWEST_NODE}`]: async () =>
    join(await condaEnvironment('node-newest', [`nodejs=${NEWEST_NODE}`]), 'bin/node'),
  'bun 1.2.23': older('bun-1.2.23/bin/bun'),
  // Its Node-API gives stale addresses too.
  'bun 1.3.14': older('bun-1.3.14/bin/bun'),
  'bun 1.5.0': () => runtime('bun'),
  'deno 2.8.0': older('deno-2.8.0/deno'),
  'deno 2.9.6': () => runtime('deno'),
};

export const RELEASES = Object.keys(FINDERS);

/** A release's program, installed if need be, or undefined if it has no build for this system. */
export async function release(name: string): Promise<string | undefined> {
  const program = await FINDERS[name]();
  const version = program && probe(program, ['--version']);
  if (version && !version.includes(name.split(' ')[1])) throw new Error(`${name} is ${version}`);
  return version && program;
}
