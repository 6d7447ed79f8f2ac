// Zig carries Clang, a linker for each format, and the headers and libraries of every target.
import { join } from 'node:path';
import { run, toolsDirectory } from '../shell.js';
import { condaEnvironment } from './conda.js';

const ZIG = '0.15.2';

export type Zig = (args: readonly string[]) => string;

/** Installs Zig. Returns a function that runs it in .tools. It caches what it compiles. */
export async function zig(): Promise<Zig> {
  const prefix = await condaEnvironment('zig', [`zig=${ZIG}`]);
  const cache = join(toolsDirectory, 'zig-cache');
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: cache, ZIG_LOCAL_CACHE_DIR: cache };
  return (args) => run(join(prefix, 'bin/zig'), args, { cwd: toolsDirectory, env });
}
