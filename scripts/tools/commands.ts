// How to run the tools that need more than their path.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as shell from '../shell.js';
import { tool, withPrograms } from './install.js';

const { inTools, runAsync, toolsDirectory: cwd } = shell;

/** Calls may overlap. */
export type Compiler = (args: readonly string[]) => Promise<string>;

/** An environment in which node-gyp finds a C++ compiler, make and Python. */
export async function compilerEnvironment(): Promise<NodeJS.ProcessEnv> {
  const program = await tool('compiler');
  if (!/\s.*compiler\/bin\/g\+\+$/.test(program)) return withPrograms(program);
  throw new Error("conda-forge's GCC cannot run from a path with spaces: install g++");
}

/** The compiler that node-gyp uses. It runs in .tools. */
export const cxx: Compiler = async (args) => {
  const [env, flags] = [await compilerEnvironment(), process.env.CXX?.split(' ').slice(1) ?? []];
  shell.outputPath(inTools('objects'));
  return runAsync(await tool('compiler'), [...flags, ...args], { cwd, env });
};

/** Zig has Clang, a linker and the libraries for every target. It runs in .tools, with a cache. */
export async function zig(): Promise<Compiler> {
  const [program, cache] = [await tool('zig'), inTools('zig-cache')];
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: cache, ZIG_LOCAL_CACHE_DIR: cache };
  return (args) => runAsync(program, args, { cwd, env });
}

export async function emscripten(): Promise<Compiler> {
  const program = await tool('emscripten');
  // By full path: conda's folder holds another Node, so it stays off the PATH.
  const python = join(program, '../python');
  const env = {
    ...process.env,
    EMSDK_PYTHON: python,
    // conda-forge's own Binaryen is too old for this LLVM.
    EM_BINARYEN_ROOT: shell.inRoot('node_modules/binaryen'),
    EM_CACHE: inTools('emscripten-cache'),
    EMCC_CFLAGS: '',
  };
  return (args) => runAsync(python, [program, ...args], { env });
}

export async function runClangFormat(...args: string[]): Promise<void> {
  const files = ['native', 'ports', 'wasm', 'test', 'bench'].flatMap(shell.filesUnder);
  shell.run(await tool('clang-format'), [...args, ...files.filter((f) => /\.(cc?|h)$/.test(f))]);
}

export async function valgrind(): Promise<string> {
  const program = await tool('valgrind');
  if (shell.probe(program, ['--quiet', 'true']) !== undefined) return program;
  throw new shell.Unavailable("Valgrind cannot start: glibc's debug symbols may be missing");
}

/** Flags that let a compiler find valgrind/memcheck.h, and nothing of the system's C library. */
export async function memcheckFlags(): Promise<string[]> {
  const source = join(await valgrind(), '../../include/valgrind');
  cpSync(source, inTools('checks/include/valgrind'), { recursive: true, force: false });
  return ['-isystem', inTools('checks/include')];
}
