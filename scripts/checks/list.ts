// The checks that SECURITY.md describes, in parts, each with what must be built for it.
import { buildAddon } from '../build/addon.js';
import { buildPackage } from '../build/package.js';
import { HOST, hostAddon, place } from '../build/prebuilds.js';
import { isFresh, refresh, type Target } from '../build/stamp.js';
import { compilerEnvironment } from '../tools/compiler.js';
import { npmTools } from '../tools/npm.js';
import { qemu } from '../tools/runtimes.js';
import { valgrind } from '../tools/valgrind.js';
import {
  buildLimbProofs,
  buildLocalPrograms,
  buildMemcheckAddon,
  buildProgram,
  buildShippedAddon,
} from './programs.js';
import { buildSanitized, buildSanitizedWasm } from './sanitized.js';

const gypPrograms: Target = {
  name: 'gyp-programs',
  inputs: [...hostAddon.inputs, 'test/native'],
  outputs: ['build/Release/bounds_test'],
};

async function buildWithGypPrograms(): Promise<void> {
  const env = await compilerEnvironment();
  refresh(gypPrograms, !isFresh(hostAddon), () => {
    buildAddon({ checks: true, env });
    buildLocalPrograms(env);
  });
  place(hostAddon, HOST);
}

const isX64 = HOST === 'linux-x64';

/** In the order of their making. One that throws Unavailable leaves its tests to be skipped. */
export const NEEDS = {
  "node-gyp's programs": buildWithGypPrograms,
  'the package': buildPackage,
  'the addon that ships': buildShippedAddon,
  'the proofs of limb bounds': buildLimbProofs,
  'the kernels for Memcheck': async () => buildProgram('secrets', (await valgrind()).flags),
  "Memcheck's addon": buildMemcheckAddon,
  'the guard pages': () => buildProgram('bounds'),
  'the watch on registers': () => isX64 && buildProgram('registers'),
  'the fuzzer of kernels': () => buildProgram('sequences'),
  'the sanitized addon': buildSanitized,
  'the sanitized Wasm': buildSanitizedWasm,
  QEMU: () => isX64 && qemu('x64', 'max'),
  'API Extractor': npmTools,
};

export type Need = keyof typeof NEEDS;

/** It takes minutes to build, so the quick form does without. */
export const FOR_FULL_FORM: Need = 'the sanitized Wasm';

/** By CHECK/PART. */
export const PARTS: Readonly<Record<string, readonly Need[]>> = {
  'limbs/proof': ['the proofs of limb bounds'],
  'limbs/twins': ["node-gyp's programs"],
  'limbs/counters': ['the package'],
  'constant-time/kernels': ['the kernels for Memcheck'],
  'constant-time/calls': ['the package', 'the addon that ships', "Memcheck's addon"],
  'memory/guards': ["node-gyp's programs", 'the guard pages'],
  'memory/sanitizers': ['the package', 'the sanitized addon'],
  'memory/wasm': [FOR_FULL_FORM],
  'memory/registers': ['the watch on registers'],
  'dispatch/emulated': ['the package', 'the addon that ships', 'QEMU'],
  'fuzz/sequences': ['the package'],
  'fuzz/kernels': ['the fuzzer of kernels'],
  'fuzz/text': ['the package'],
  'fuzz/lists': [],
  'boundary/arguments': ['the package'],
  'boundary/addon': ['the package', 'the addon that ships'],
  'boundary/api': ['the package'],
  'wiping/scan': ['the package'],
  'wiping/wasm': ['the package'],
  'api/report': ['the package', 'API Extractor'],
  'avalanche/bias': ['the package'],
  'timing/statistics': [],
  timing: ['the package'],
};

/** These run in Chromium too. */
const ELSEWHERE: Readonly<Record<string, string | undefined>> = {
  'boundary/api': 'test/unit/boundary.test.js',
  'wiping/wasm': 'test/slow/wiping.test.js',
};

/** `timing` is a program, and every other part a file of tests. */
export const fileOf = (part: string): string =>
  part === 'timing'
    ? 'test/assurance/timing/main.ts'
    : (ELSEWHERE[part] ?? `test/assurance/${part}.test.js`);
