// Files and commands. A relative path starts from the project's root.
import { execFile, type SpawnSyncOptions, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '..');
export const inRoot = (path: string): string => resolve(root, path);

/** Where the scripts put what they install or build for themselves. Git ignores it. */
export const toolsDirectory = inRoot('.tools');
export const inTools = (...path: string[]): string => join(toolsDirectory, ...path);

export const HOST = `${process.platform}-${process.arch}`;

/** This machine lacks a tool, and the scripts know no way to install it here. */
export class Unavailable extends Error {}

/** Progress goes to standard error, which leaves standard output to a task's results. */
export const announce = (message: string): void => console.error(message);

const DEFAULTS = { cwd: root, maxBuffer: 2 ** 28 };

/** Runs a command and returns what it printed. If it fails, the error carries that text. */
export function run(command: string, args: readonly string[], options?: SpawnSyncOptions): string {
  const { status, error, stdout, stderr } = spawnSync(command, args, { ...DEFAULTS, ...options });
  const output = `${stdout ?? ''}${stderr ?? ''}`;
  if (status === 0) return output;
  const program = basename(command === process.execPath ? args[0] : command);
  throw new Error(`${program} failed\n${error?.message ?? output}`.trim());
}

let idleCpus = availableParallelism();
const waiting: (() => void)[] = [];

/** The same for commands that may overlap. Each waits for a free CPU. */
export async function runAsync(
  command: string,
  args: readonly string[],
  options?: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<string> {
  if (--idleCpus < 0) await new Promise<void>((start) => waiting.push(start));
  return new Promise((done, fail) => {
    execFile(command, args, { ...DEFAULTS, ...options }, (error, out, err) => {
      idleCpus++;
      waiting.shift()?.();
      if (error) fail(new Error(`${basename(command)} failed\n${out + err || error.message}`));
      else done(out + err);
    });
  });
}

/** What a command prints, or undefined if it is missing or fails. */
export function probe(command: string, args: readonly string[]): string | undefined {
  const { status, stdout, stderr } = spawnSync(command, args, DEFAULTS);
  return status === 0 ? `${stdout}${stderr}` : undefined;
}

/** Runs a script from `node_modules`, such as `typescript/bin/tsc`. */
export const runPackage = (script: string, args: readonly string[], options?: SpawnSyncOptions) =>
  run(process.execPath, [join(root, 'node_modules', script), ...args], options);

/** Empty if the file is missing. */
export const readText = (path: string): string =>
  fs.existsSync(inRoot(path)) ? fs.readFileSync(inRoot(path), 'utf8') : '';

/** Creates the folder that a file is about to be written to, and returns the file's full path. */
export function outputPath(path: string): string {
  fs.mkdirSync(dirname(inRoot(path)), { recursive: true });
  return inRoot(path);
}

export const writeText = (path: string, text: string) => fs.writeFileSync(outputPath(path), text);

export const remove = (path: string) => fs.rmSync(inRoot(path), { recursive: true, force: true });

/** The names in a folder, sorted. A missing folder has none. */
export const namesIn = (folder: string): string[] =>
  fs.existsSync(inRoot(folder)) ? fs.readdirSync(inRoot(folder)).sort() : [];

/** The files at or under a path, sorted. */
export const filesUnder = (path: string): string[] =>
  fs.statSync(inRoot(path)).isDirectory()
    ? namesIn(path).flatMap((name) => filesUnder(`${path}/${name}`))
    : [path];

/** A new folder that is removed when the process exits. */
export function temporaryFolder(prefix: string): string {
  const folder = fs.mkdtempSync(outputPath(prefix));
  process.on('exit', () => remove(folder));
  return folder;
}
