import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toolsDirectory } from '../shell.js';

/** The folder .tools/NAME, which `fill` makes at the first call. */
export function toolFolder(name: string, fill: (folder: string) => void): string {
  const folder = join(toolsDirectory, name);
  if (existsSync(folder)) return folder;
  // The folder gets its name last, so that an interrupted run is not taken for a finished one.
  const unfinished = `${folder}.partial`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  fill(unfinished);
  renameSync(unfinished, folder);
  return folder;
}
