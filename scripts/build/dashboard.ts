// The dashboard's static files.
import { existsSync } from 'node:fs';
import { buildSync } from 'esbuild';
import type { Files } from '../serve.js';
import { readText, root } from '../shell.js';
import { CRATES_MODULE } from './crates.js';

export function bundle(entry: string, format: 'esm' | 'iife'): string {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format,
    write: false,
    // The package looks there for its addon, which a browser does without.
    logOverride: { 'empty-import-meta': 'silent' },
  });
  return outputFiles[0].text;
}

/** What a live run loads. Without the Rust peers, their module says so. */
export const workerFiles = (withRust = true): Files => ({
  'worker.js': bundle('bench/suite/hosts/worker.ts', 'esm'),
  'crates.js':
    withRust && existsSync(CRATES_MODULE)
      ? bundle(CRATES_MODULE, 'esm')
      : "throw new Error('The Rust peers were not built.');",
});

/** `paths` has the file of each recorded run by its id. */
function recordedScript(paths: Files): string {
  const runs = Object.entries(paths).map(([id, path]) => [id, JSON.parse(readText(path))]);
  return `var recordedRuns = ${JSON.stringify(Object.fromEntries(runs))};\n`;
}

export const dashboardFiles = (withRust: boolean, recorded: Files): Files => ({
  'index.html': readText('bench/dashboard/index.html'),
  'style.css': readText('bench/dashboard/style.css'),
  // Not modules, so that the page also opens from a folder.
  'recorded.js': recordedScript(recorded),
  'page.js': bundle('bench/dashboard/main.ts', 'iife'),
  ...workerFiles(withRust),
});
