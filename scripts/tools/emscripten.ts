import { join } from 'node:path';
import { probe, root, run, toolsDirectory } from '../shell.js';
import { condaEnvironment } from './conda.js';

// The committed modules come out byte for byte the same only with these versions.
const EMSCRIPTEN = '4.0.9';
export const LLVM = '21.1.8';

/** Finds or installs Emscripten. Returns a function that runs `em++`. */
export async function emscripten(): Promise<(args: readonly string[]) => string> {
  const env = {
    ...process.env,
    // conda-forge's own Binaryen is too old for this LLVM.
    EM_BINARYEN_ROOT: join(root, 'node_modules/binaryen'),
    EM_CACHE: join(toolsDirectory, 'emscripten-cache'),
    EMCC_CFLAGS: '',
  };

  const installed = probe('em++', ['-v']) ?? '';
  if (installed.includes(` ${EMSCRIPTEN} `) && installed.includes(`clang version ${LLVM}`)) {
    return (args) => run('em++', args, { env });
  }

  const prefix = await condaEnvironment('emscripten', [
    `emscripten=${EMSCRIPTEN}`,
    `clang=${LLVM}`,
    `lld=${LLVM}`,
    'python=3.13',
  ]);
  // By full path: the environment's bin holds another Node, so it stays off the PATH.
  const python = join(prefix, 'bin/python');
  return (args) =>
    run(python, [join(prefix, 'bin/em++'), ...args], { env: { ...env, EMSDK_PYTHON: python } });
}
