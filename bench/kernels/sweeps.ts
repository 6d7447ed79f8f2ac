// Which parameters are varied, on which algorithms and lengths.
import type { BackendName } from 'brwhash';
import type { Table } from '../tables.js';

/** In bytes. A range stands for the mean over all its lengths. */
export type Lengths = number | readonly [first: number, last: number];

export interface Sweep {
  readonly name: string;
  /** By default, all. */
  readonly backends?: readonly BackendName[];
  /** Where it needs more of the CPU than the back end does: the table that needs the same. */
  readonly table?: Table;
  readonly subjects: readonly string[];
  readonly lengths: readonly Lengths[];
  /** Settings for every column. */
  readonly common?: readonly string[];
  /** The settings of each column. The others are compared with the first. */
  readonly variants: Readonly<Record<string, readonly string[]>>;
}

const KIB = 1024;
const VECTORS: readonly BackendName[] = ['native-avx2', 'wasm-simd128'];

function values(parameter: string, ...settings: number[]): Sweep['variants'] {
  return Object.fromEntries(settings.map((n) => [`${parameter}=${n}`, [`${parameter}=${n}`]]));
}

const HASH2L = ['hash2l128', 'hash2l256'];
const NEVER_SLICED = 'SLICED_LOAD=101';

function carryless(name: string, table: Table, common: readonly string[]): Sweep {
  const variants = {
    chosen: [],
    schoolbook: ['KARATSUBA=0'],
    'reduced by shifts': ['REDUCE_BY_PRODUCTS=0'],
    'not interleaved': ['INTERLEAVED=0'],
  };
  const lengths = [512 * KIB];
  return { name, backends: ['native-avx2'], table, subjects: HASH2L, lengths, common, variants };
}

function emulated(backend: BackendName, spaced: Sweep['variants']): Sweep {
  const unsliced = Object.entries(spaced).map(([label, set]) => [label, [...set, NEVER_SLICED]]);
  return {
    name: 'emulated',
    backends: [backend],
    subjects: HASH2L,
    lengths: [512 * KIB],
    variants: { ...Object.fromEntries(unsliced), 'bit-sliced': [] },
  };
}

const SHA2 = ['sha256', 'sha512'];

/** Once for each SIMD layer. */
function inVectors(sweep: Sweep): Sweep[] {
  const common = [...(sweep.common ?? []), 'SSE41'];
  return [
    { ...sweep, backends: VECTORS },
    { ...sweep, backends: ['native-portable'], table: 'sse41', common },
  ];
}

const lanes: Sweep = {
  name: 'sha-lanes',
  subjects: SHA2,
  lengths: [32, 2 * KIB],
  common: ['BATCHED=32'],
  variants: { 'in turn': ['SHA_LANES=0'], 'in lanes': ['SHA512_IN_LANES=1'] },
};

/** More than a CPU's caches hold. */
const FAR = 128 * KIB * KIB;

const fetching: Sweep = {
  name: 'fetch',
  backends: ['native-avx512ifma', 'native-avx512'],
  subjects: ['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'polyhash1305', 'polyhash1271'],
  lengths: [4 * KIB * KIB, FAR],
  common: [`LONGEST=${FAR}`],
  variants: values('FETCH_DISTANCE', 0, 8192),
};

export const sweeps: readonly Sweep[] = [
  {
    name: 'loops',
    subjects: [
      ...['decbrwhash1305', 'brwhash1305', 'polyhash1305'],
      ...['highwayhash64', 'siphash24', 'siptreehash24', ...SHA2],
    ],
    lengths: [512 * KIB],
    variants: { chosen: [] },
  },
  {
    name: 't',
    subjects: ['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'brwhash1271'],
    lengths: [4 * KIB, 512 * KIB],
    variants: values('T', 2, 3, 4, 5),
  },
  {
    name: 'wide-t',
    backends: ['native-avx512ifma', 'native-avx512'],
    subjects: ['decbrwhash1305', 'brwhash1305'],
    lengths: [16 * KIB, 512 * KIB],
    variants: values('WIDE_T', 2, 3, 4),
  },
  fetching,
  {
    ...fetching,
    backends: ['native-avx2'],
    table: 'vpclmul',
    subjects: HASH2L,
    common: [`LONGEST=${FAR}`, 'PCLMUL', 'VPCLMUL'],
  },
  {
    name: 'chacha',
    backends: ['native-avx512ifma', 'native-avx512', 'native-avx2'],
    subjects: ['mac'],
    lengths: [64],
    variants: values('CHACHA_ROWS', 0, 1),
  },
  {
    name: 'g',
    subjects: ['polyhash1305', 'polyhash1271'],
    lengths: [KIB, 4 * KIB, 512 * KIB],
    variants: values('G', 1, 2, 3, 4),
  },
  {
    name: 'brw-crossover',
    backends: VECTORS,
    // Four streams have ways of their own for short messages.
    subjects: ['decbrwhash1305x8', 'decbrwhash1271x8'],
    lengths: [1, 2, 3, 4, 5, 7, 8, 12, 16].map((rows) => rows * 120),
    variants: { scalar: ['VECTOR_ROWS=99'], vector: ['VECTOR_ROWS=1'] },
  },
  {
    name: 'poly-crossover',
    subjects: ['poly1305', 'polyhash1305', 'polyhash1271'],
    lengths: [64, 128, 192, 256, 384, 512, 768, 1024, 2048].map((n) => [n, n + 63]),
    variants: { Horner: ['KERNEL_BYTES=9999'], kernel: ['KERNEL_BYTES=1'] },
  },
  {
    name: 'powers',
    subjects: ['polyhash1305'],
    lengths: [512, KIB, 2 * KIB, 4 * KIB],
    variants: values('BYTES_PER_POWER', 128, 512, 1280, 4096),
  },
  {
    name: 'balancing',
    backends: ['native-avx2'],
    subjects: ['poly1305', 'polyhash1305'],
    lengths: [[49, 1000]],
    // With no crossover, so that every length meets the kernel.
    common: ['KERNEL_BYTES=1'],
    variants: { 'scalar tail': ['BALANCED=0'], ...values('SCALAR_HEAD', 0, 1, 2, 3) },
  },
  {
    name: 'adx',
    backends: ['native-avx2'],
    subjects: ['brwhash1305', 'brwhash1271'],
    lengths: [256, 512 * KIB],
    variants: { 'C++ with mulx': ['WITHOUT_ADX'], assembly: [] },
  },
  carryless('pclmul', 'avx2_pclmul', ['PCLMUL']),
  carryless('vpclmul', 'vpclmul', ['PCLMUL', 'VPCLMUL']),
  emulated('native-portable', { 'scalar, 32 bits': ['SPACED_BITS=32'], 'scalar, 64 bits': [] }),
  emulated('wasm-simd128', {
    'scalar, 32 bits': ['SPACED_IN_VECTORS=0'],
    'SIMD, 32 bits': ['SPACED_BITS=32'],
    'SIMD, 16 bits': [],
  }),
  emulated('wasm-scalar', { 'scalar, 32 bits': [] }),
  {
    name: 'sliced-crossover',
    backends: ['native-portable', 'wasm-simd128', 'wasm-scalar'],
    subjects: HASH2L,
    lengths: [16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128].map((count) => count * 496),
    variants: { spaced: [NEVER_SLICED], 'bit-sliced': ['SLICED_LOAD=1'] },
  },
  ...inVectors({
    name: 'sms',
    subjects: SHA2,
    lengths: [32, 96, 160, 288, 416, KIB, 8 * KIB],
    common: ['SHA_AHEAD=0'],
    variants: { 'one block': ['SMS_BLOCKS=9999'], 'n-SMS': ['SMS_BLOCKS=1'] },
  }),
  ...inVectors({
    name: 'sha-ahead',
    subjects: SHA2,
    lengths: [64, 128, 256, 512],
    variants: values('SHA_AHEAD', 0, 4),
  }),
  ...inVectors(lanes),
  {
    ...lanes,
    backends: ['native-portable'],
    table: 'sha_ni',
    subjects: ['sha256'],
    common: ['BATCHED=32', 'SHA_NI'],
  },
];
