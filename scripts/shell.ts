// Files and commands, relative to the project's root.
import { execFile, type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '..');

/** Where the scripts put what they install. Git ignores it. */
export const toolsDirectory = join(root, '.tools');

export const HOST = `${process.platform}-${process.arch}`;

/** A program and its first arguments. */
export type Command = readonly string[];

/** This machine lacks a tool, and the scripts know no way to install it here. */
export class Unavailable extends Error {}

/** Progress goes to standard error, which leaves standard output to a task's results. */
export function announce(message: string): void {
  console.error(message);
}

/** Runs a command and returns what it printed. If it fails, the error carries that text. */
export function run(command: string, args: readonly string[], options?: SpawnSyncOptions): string {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    maxBuffer: 2 ** 28,
    ...options,
  });
  const output = `${stdout ?? ''}${stderr ?? ''}`;
  if (status === 0) return output;
  const program = basename(command === process.execPath ? args[0] : command);
  throw new Error(`${program} failed\n${error?.message ?? output}`.trim());
}

let idleCpus = availableParallelism();
const waiting: (() => void)[] = [];

/** The same for commands that may overlap. Each waits for a CPU of its own. */
export async function runAsync(
  command: string,
  args: readonly string[],
  options: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<string> {
  if (--idleCpus < 0) await new Promise<void>((start) => waiting.push(start));
  return new Promise((done, fail) => {
    execFile(command, args, { cwd: root, maxBuffer: 2 ** 28, ...options }, (error, out, err) => {
      idleCpus++;
      waiting.shift()?.();
      if (error) fail(new Error(`${basename(command)} failed\n${out + err || error.message}`));
      else done(out + err);
    });
  });
}

/** What a command prints, or undefined if it is missing or fails. */
export function probe(command: string, args: readonly string[]): string | undefined {
  try {
    return run(command, args);
  } catch {
    return undefined;
  }
}

/** Runs a script from `node_modules`, such as `typescript/bin/tsc`. */
export function runPackage(
  script: string,
  args: readonly string[],
  options?: SpawnSyncOptions,
): string {
  return run(process.execPath, [join(root, 'node_modules', script), ...args], options);
}

export const readText = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'utf8') : undefined;

/** What is made or installed, and so is no part of the project. */
const MADE = ['.git', '.tools', 'build', 'dist', 'node_modules', 'prebuilds'];

export const projectFiles = (): string[] =>
  filesUnder(
    ...readdirSync(root)
      .filter((name) => !MADE.includes(name))
      .sort(),
  );

/** The files at or under the given paths, sorted. */
export function filesUnder(...paths: string[]): string[] {
  return paths.flatMap((path) =>
    statSync(join(root, path)).isDirectory()
      ? filesUnder(
          ...readdirSync(join(root, path))
            .sort()
            .map((name) => `${path}/${name}`),
        )
      : [path],
  );
}
