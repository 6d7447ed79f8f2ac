// Starts the task scripts/NAME.ts, after installing the pinned npm packages if they are missing.
// This is JavaScript, checked through JSDoc, because on a fresh clone nothing can run TypeScript.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

/**
 * @param {string} path
 * @returns {any}
 */
function readJson(path) {
  const file = join(root, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** @returns {boolean} */
function packagesAreInstalled() {
  /** @type {[string, { version: string, optional?: boolean }][]} */
  const locked = Object.entries(readJson('package-lock.json').packages);
  return locked.every(
    ([path, { version, optional }]) =>
      path === '' || optional || readJson(`${path}/package.json`)?.version === version,
  );
}

if (!packagesAreInstalled()) {
  console.error('Installing npm packages');
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(1);
}

const [task, ...args] = process.argv.slice(2);
const { status } = spawnSync(process.execPath, ['--import', 'tsx', `scripts/${task}.ts`, ...args], {
  cwd: root,
  stdio: 'inherit',
});
process.exit(status ?? 1);
