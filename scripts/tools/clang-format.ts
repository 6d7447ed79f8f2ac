import { join } from 'node:path';
import { filesUnder, probe, run } from '../shell.js';
import { condaEnvironment } from './conda.js';
import { LLVM } from './emscripten.js';

async function clangFormat(): Promise<string> {
  // Formatting is stable within a major version.
  const [major] = LLVM.split('.');
  const installed = ['clang-format', `clang-format-${major}`].find((name) =>
    probe(name, ['--version'])?.includes(`version ${major}.`),
  );
  return (
    installed ??
    join(await condaEnvironment('clang-format', [`clang-format=${LLVM}`]), 'bin/clang-format')
  );
}

/** Finds or installs clang-format, and runs it on all the C++. */
export async function runClangFormat(args: readonly string[]): Promise<void> {
  const files = filesUnder('native', 'wasm', 'test', 'bench').filter((file) =>
    /\.(cc|h)$/.test(file),
  );
  run(await clangFormat(), [...args, ...files]);
}
