// The checks that SECURITY.md describes, by CHECK/PART. Each part lists what the runner must build
// or install for it, by the names in scripts/checks/needs.ts.
export const PARTS = {
  'limbs/proof': ['limbs'],
  'limbs/twins': ['twin_test', 'sha2_twin_avx2', 'sha2_twin_sse4_1'],
  'limbs/counters': ['package'],
  'constant-time/kernels': ['valgrind', 'secrets'],
  'constant-time/calls': ['package', 'valgrind', 'shipped.node', 'memcheck.node'],
  'constant-time/js': ['package'],
  'memory/guards': ['bounds_test', 'bounds'],
  'memory/sanitizers': ['package', 'libasan', 'sanitized'],
  'memory/wasm': ['sanitized-wasm'],
  'memory/registers': ['registers'],
  'dispatch/emulated': ['package', 'shipped.node', 'qemu-x64'],
  'fuzz/sequences': ['package'],
  'fuzz/kernels': ['sequences'],
  'fuzz/text': ['package'],
  'fuzz/tokens': ['package'],
  'fuzz/jwt': ['package'],
  'fuzz/ciphers': ['package'],
  'fuzz/chunks': ['package'],
  'fuzz/lists': [],
  'boundary/arguments': ['package'],
  'boundary/addon': ['package', 'shipped.node'],
  'boundary/api': ['package'],
  'boundary/ciphers': ['package'],
  'boundary/streams': ['package'],
  'wiping/scan': ['package'],
  'wiping/wasm': ['package'],
  'api/report': ['package', 'npm tools'],
  'avalanche/bias': ['package'],
  'timing/statistics': [],
  timing: ['package'],
} as const;

export type Part = keyof typeof PARTS;

/** It takes minutes to build, so the quick form does without. */
export const FOR_FULL_FORM = 'sanitized-wasm';

const ELSEWHERE: Partial<Record<Part, string>> = {
  // These run in Chromium too.
  'boundary/api': 'test/unit/boundary.test.js',
  'wiping/wasm': 'test/slow/wiping.test.js',
  // This one is a program.
  timing: 'test/assurance/timing/main.ts',
};

export const fileOf = (part: Part): string => ELSEWHERE[part] ?? `test/assurance/${part}.test.js`;
