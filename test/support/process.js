import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const root = join(import.meta.dirname, '../..');
export const addonPath = `prebuilds/${process.platform}-${process.arch}.node`;

/** Runs Node, free of the caller's own brwhash settings. */
export function node(args, { cwd = root, env = {} } = {}) {
  const { BRWHASH_BACKEND: _backend, BRWHASH_KEY: _key, ...inherited } = process.env;
  return spawnSync(process.execPath, args, {
    cwd,
    env: { ...inherited, ...env },
    encoding: 'utf8',
  });
}

/** A folder outside the project that lasts for the current test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
