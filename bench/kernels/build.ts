// Compiles the core for one back end with other parameters, and loads the result.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BackendName } from 'brwhash';
import { filesUnder, run, toolsDirectory } from '../../scripts/shell.js';
import { compilerEnvironment } from '../../scripts/tools/compiler.js';
import { emscripten } from '../../scripts/tools/emscripten.js';
import { BUILDS, FLAGS } from '../../wasm/build.js';

/** See entry.cc. */
export type Run = (subject: number, first: number, last: number, calls: number) => number;

const ENTRY = 'bench/kernels/entry.cc';
const directory = join(toolsDirectory, 'kernels');
let built = 0;

const INSTRUCTIONS: Readonly<Record<string, readonly string[]>> = {
  '-DBRWHASH_PCLMUL': ['-mpclmul', '-mvpclmulqdq'],
  '-DBRWHASH_SSE41': ['-msse4.1', 'native/lib/asm/sha2_sse41.S'],
  '-DBRWHASH_SHA_NI': ['-msse4.1', '-msha'],
};

const AVX2 = [
  ...['-DBRWHASH_AVX2=', '-mavx2', '-mbmi2'],
  ...filesUnder('native/lib/asm').filter((file) => file.endsWith('.S')),
];
const AVX512 = [
  ...[...AVX2, '-DBRWHASH_AVX512', '-mprefer-vector-width=256'],
  ...['-mavx512f', '-mavx512vl', '-mavx512bw', '-mavx512dq'],
];
const BACKEND_FLAGS: Partial<Record<BackendName, readonly string[]>> = {
  'native-avx512ifma': [...AVX512, '-DBRWHASH_IFMA', '-mavx512ifma'],
  'native-avx512': AVX512,
  'native-avx2': AVX2,
  'native-neon': ['-DBRWHASH_NEON'],
};

function nextOutput(extension: string): string {
  mkdirSync(directory, { recursive: true });
  return join(directory, `variant-${built++}.${extension}`);
}

/** `settings` are such as `T=3`, for the macros of native/lib/tuning.h. */
const flagsOf = (subjects: readonly string[], settings: readonly string[]): string[] =>
  [`SUBJECTS=${subjects.map((name) => `"${name}"`)}`, ...settings].map(
    (setting) => `-DBRWHASH_${setting}`,
  );

/** Gives the addon's function `run`. */
export async function buildAddon<T>(
  entry: string,
  backend: BackendName,
  subjects: readonly string[],
  settings: readonly string[],
): Promise<T> {
  const [flags, output] = [flagsOf(subjects, settings), nextOutput('node')];
  run(
    process.env.CXX ?? (process.platform === 'linux' ? 'g++' : 'c++'),
    [
      // As in binding.gyp and Node's own settings.
      ...['-std=gnu++17', '-O3', '-fPIC', '-fvisibility=hidden', '-fno-strict-aliasing'],
      ...['-fno-exceptions', '-fno-omit-frame-pointer', '-shared', '-Inative'],
      `-I${join(dirname(process.execPath), '../include/node')}`,
      ...(process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : []),
      ...(BACKEND_FLAGS[backend] ?? []),
      ...flags.flatMap((flag) => INSTRUCTIONS[flag] ?? []),
      ...[...flags, entry, '-o', output],
    ],
    { env: await compilerEnvironment() },
  );
  const module = { exports: {} as { run: T } };
  process.dlopen(module, output);
  return module.exports.run;
}

async function buildWasm(flags: readonly string[]): Promise<Run> {
  const output = nextOutput('wasm');
  (await emscripten())([ENTRY, ...FLAGS, ...flags, '-o', output]);
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(output))).exports.run as Run;
}

export function buildVariant(
  backend: BackendName,
  subjects: readonly string[],
  settings: readonly string[],
): Promise<Run> {
  if (backend.startsWith('native')) return buildAddon(ENTRY, backend, subjects, settings);
  const target = BUILDS[backend === 'wasm-simd128' ? 'simd128' : 'scalar'];
  return buildWasm([...flagsOf(subjects, settings), ...target]);
}
