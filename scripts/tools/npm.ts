// Installs the packages pinned in scripts/tools/npm into .tools. They are large and only the tests
// need them, so they are no devDependencies: `npm start` and a git URL install would fetch those.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, probe, root, run, toolsDirectory } from '../shell.js';

/** The `node_modules` folder that holds them. */
export function npmTools(): string {
  const source = join(root, 'scripts/tools/npm');
  const prefix = join(toolsDirectory, 'npm');
  const receipt = join(prefix, 'receipt');
  const lock = readFileSync(join(source, 'package-lock.json'), 'utf8');
  if (!existsSync(receipt) || readFileSync(receipt, 'utf8') !== lock) {
    announce('Installing Bun, Deno, workerd, Jest and the bundlers into .tools/npm');
    cpSync(source, prefix, { recursive: true });
    run('npm', ['ci', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund']);
    writeFileSync(receipt, lock);
  }
  return join(prefix, 'node_modules');
}

/** The scope in which each runtime has a package for each system, and the program's path in it. */
const RUNTIMES = {
  bun: ['@oven', 'bin/bun'],
  deno: ['@deno', 'deno'],
  workerd: ['@cloudflare', 'bin/workerd'],
} as const;

/** A runtime's path, or undefined if its makers publish no build that runs on this system. */
export function runtime(name: keyof typeof RUNTIMES): string | undefined {
  const [scope, program] = RUNTIMES[name];
  const builds = join(npmTools(), scope);
  return (existsSync(builds) ? readdirSync(builds) : [])
    .map((build) => join(builds, build, program))
    .find((path) => probe(path, ['--version']));
}
