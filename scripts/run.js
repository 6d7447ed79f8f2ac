// Starts the task scripts/NAME.ts, after installing the pinned npm packages if they are missing.
// This is JavaScript, checked through JSDoc, because on a fresh clone nothing can run TypeScript.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

process.chdir(`${import.meta.dirname}/..`);

/** @type {(path: string) => any} */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

const isInstalled = Object.entries(readJson('package-lock.json').packages).every(
  ([path, { version, optional }]) =>
    path === '' || optional || readJson(`${path}/package.json`).version === version,
);

if (!isInstalled) {
  console.error('Installing npm packages');
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

const [task, ...args] = process.argv.slice(2);
const nodeArgs = ['--import', 'tsx', `scripts/${task}.ts`, ...args];
process.exit(spawnSync(process.execPath, nodeArgs, { stdio: 'inherit' }).status ?? 1);
