// How to run the tools that need more than their path.
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder, probe, root, run, runAsync, toolsDirectory, Unavailable } from '../shell.js';
import { cargoEnvironment, tool, withPrograms } from './install.js';
import { TOOLS, type Tool, type ToolName } from './table.js';

/** Calls may overlap. */
export type Compiler = (args: readonly string[]) => Promise<string>;

/** An environment in which node-gyp finds a C++ compiler, make and Python. */
export async function compilerEnvironment(): Promise<NodeJS.ProcessEnv> {
  const program = await tool('compiler');
  if (program.endsWith('compiler/bin/g++') && /\s/.test(program)) {
    throw new Error(
      "conda-forge's GCC cannot run from a path with spaces: install g++, or move the project",
    );
  }
  return withPrograms(program);
}

/** The compiler that node-gyp takes. It runs in .tools. */
export async function cxx(): Promise<Compiler> {
  const options = { cwd: toolsDirectory, env: await compilerEnvironment() };
  const [program, flags] = [await tool('compiler'), process.env.CXX?.split(' ').slice(1) ?? []];
  return (args) => runAsync(program, [...flags, ...args], options);
}

/** Zig has Clang, a linker and the libraries for every target. It runs in .tools, with a cache. */
export async function zig(): Promise<Compiler> {
  const program = await tool('zig');
  const cache = join(toolsDirectory, 'zig-cache');
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: cache, ZIG_LOCAL_CACHE_DIR: cache };
  return (args) => runAsync(program, args, { cwd: toolsDirectory, env });
}

export async function emscripten(): Promise<Compiler> {
  const program = await tool('emscripten');
  // By full path: conda's folder holds another Node, so it stays off the PATH.
  const python = join(dirname(program), 'python');
  const env = {
    ...process.env,
    ...(existsSync(python) && { EMSDK_PYTHON: python }),
    // conda-forge's own Binaryen is too old for this LLVM.
    EM_BINARYEN_ROOT: join(root, 'node_modules/binaryen'),
    EM_CACHE: join(toolsDirectory, 'emscripten-cache'),
    EMCC_CFLAGS: '',
  };
  const [command, ...first] = program.endsWith('emscripten/bin/em++')
    ? [python, program]
    : [program];
  return (args) => runAsync(command, [...first, ...args], { env });
}

export async function runClangFormat(args: readonly string[]): Promise<void> {
  const files = filesUnder('native', 'ports', 'wasm', 'test', 'bench').filter((f) =>
    /\.(cc?|h)$/.test(f),
  );
  run(await tool('clang-format'), [...args, ...files]);
}

/** With Cargo, wasm-pack and wasm-bindgen on its PATH. */
export const rustEnvironment = async (): Promise<NodeJS.ProcessEnv> =>
  cargoEnvironment(await tool('wasm-bindgen'));

/** Its path. One that was unpacked from Debian starts through a script that finds its libraries. */
export async function browser(name: ToolName): Promise<string> {
  const { folder: own = name, path: inFolder, builtIn }: Tool = TOOLS[name];
  const [program, folder] = [await tool(name), join(toolsDirectory, own)];
  if (!program.startsWith(folder)) return program;
  const script = `#!/bin/sh
here=$(dirname "$0")
for lib in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio; do
  LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH
${builtIn ? 'cd "$here"' : ''}
exec "$here/${inFolder}" "$@"
`;
  const path = join(folder, 'launch');
  if (existsSync(path)) return path;
  if (builtIn) makeRelative(join(folder, builtIn[0]), builtIn[1]);
  writeFileSync(path, script, { mode: 0o755 });
  return path;
}

/** Makes a program look under its working folder, by a path of the same length. */
function makeRelative(file: string, folder: string): void {
  writeFileSync(
    file,
    readFileSync(file, 'latin1').replaceAll(`/${folder}\0`, `${folder}/\0`),
    'latin1',
  );
}

export async function wine(): Promise<string> {
  const program = await tool('wine');
  // Debian's wineserver is a script that looks for the real one under /usr.
  const server = join(toolsDirectory, 'wine/usr/lib/wine/wineserver');
  if (existsSync(`${server}64`)) renameSync(`${server}64`, server);
  return program;
}

export async function valgrind(): Promise<string> {
  const program = await tool('valgrind');
  if (probe(program, ['--quiet', 'true']) !== undefined) return program;
  throw new Unavailable("Valgrind cannot start, most likely for want of glibc's debug symbols");
}

/** Flags that let a compiler find valgrind/memcheck.h, and nothing of the system's C library. */
export async function memcheckFlags(): Promise<string[]> {
  const headers = join(toolsDirectory, 'checks/include');
  const source = join(await valgrind(), '../../include/valgrind');
  cpSync(source, join(headers, 'valgrind'), { recursive: true, force: false });
  return ['-isystem', headers];
}
