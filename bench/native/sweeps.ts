// Which parameters of native/lib/tuning.h are varied, on which tables, algorithms and lengths.
import type { Lengths, Table, Variant } from './cycles.js';
import type { Name } from './subjects.js';

export interface Sweep {
  readonly name: string;
  readonly tables: readonly Table[];
  readonly names: readonly Name[];
  readonly lengths: readonly Lengths[];
  readonly form?: Variant['form'];
  /** What each column changes. Later columns are compared with the first. */
  readonly columns: Readonly<Record<string, Partial<Variant>>>;
}

const [KIB, LONG] = [2 ** 10, 2 ** 19];
const WIDE = ['avx512ifma', 'avx512'];
const NARROW = ['avx2', 'neon', 'portable', 'wasm-simd128', 'wasm-scalar'];
const SHA_VECTORS = ['avx2', 'sse41', 'wasm-simd128'];
const HASH2L = ['hash2l128', 'hash2l256'] as const;
const SHA2 = ['sha256', 'sha512'] as const;
const NEVER_SLICED = 'SLICED_LOAD=101';

const set = (...settings: string[]): Partial<Variant> => ({ settings });

const values = (parameter: string, all: number[], ...common: string[]): Sweep['columns'] =>
  Object.fromEntries(all.map((n) => [`${parameter}=${n}`, set(`${parameter}=${n}`, ...common)]));

const overtaking = (prime: 1305 | 1271, form: Variant['form']): Sweep => ({
  name: 'overtaking',
  tables: ['avx2'],
  names: [`decbrwhash${prime}`],
  lengths: [64, 128, 256, 512, KIB, 2 * KIB, 4 * KIB, 32 * KIB],
  form,
  columns: {
    decBRWHash: {},
    polyHash: { name: `polyhash${prime}` },
    BRWHash: { name: `brwhash${prime}` },
  },
});

const fetching = {
  name: 'fetch',
  // The second length is more than a CPU's caches hold.
  lengths: [4 * KIB * KIB, 128 * KIB * KIB],
  columns: values('FETCH_DISTANCE', [0, 8192]),
};

const emulated = (table: Table, columns: Sweep['columns']): Sweep => ({
  ...{ name: 'emulated', tables: [table], names: HASH2L, lengths: [LONG] },
  columns: { ...columns, 'bit-sliced': {} },
});

const lanes = {
  name: 'sha-lanes',
  lengths: [32, 2 * KIB],
  form: 'Batched',
  columns: { 'in turn': set('SHA_LANES=0'), 'in lanes': set('SHA512_IN_LANES=1') },
} as const;

export const SWEEPS: readonly Sweep[] = [
  {
    name: 'loops',
    tables: [...WIDE, ...NARROW],
    names: [
      'decbrwhash1305',
      'brwhash1305',
      'polyhash1305',
      'highwayhash64',
      'siphash24',
      'siptreehash24',
      ...SHA2,
    ],
    lengths: [LONG],
    columns: { chosen: {} },
  },
  ...([1305, 1271] as const).flatMap((prime) => [
    overtaking(prime, undefined),
    overtaking(prime, 'Prepared'),
  ]),
  {
    name: 't',
    tables: NARROW,
    names: ['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'brwhash1271'],
    lengths: [4 * KIB, LONG],
    columns: values('T', [2, 3, 4, 5]),
  },
  {
    name: 'wide-t',
    tables: WIDE,
    names: ['decbrwhash1305', 'brwhash1305'],
    lengths: [16 * KIB, LONG],
    columns: values('WIDE_T', [2, 3, 4]),
  },
  {
    ...fetching,
    tables: WIDE,
    names: ['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'polyhash1305', 'polyhash1271'],
  },
  { ...fetching, tables: ['vpclmul'], names: HASH2L },
  {
    ...fetching,
    tables: ['avx2', 'neon', 'portable'],
    names: ['decbrwhash1305', 'decbrwhash1305x8'],
    columns: values('FETCH_BATCHES', [0, 1]),
  },
  {
    name: 'chacha',
    tables: [...WIDE, 'avx2'],
    names: ['mac'],
    lengths: [64],
    columns: values('CHACHA_ROWS', [0, 1]),
  },
  {
    name: 'g',
    tables: [...WIDE, ...NARROW],
    names: ['polyhash1305', 'polyhash1271'],
    lengths: [KIB, 4 * KIB, LONG],
    columns: values('G', [1, 2, 3, 4]),
  },
  {
    name: 'brw-crossover',
    tables: ['avx2', 'wasm-simd128'],
    // Four streams have their own fast paths for short messages.
    names: ['decbrwhash1305x8', 'decbrwhash1271x8'],
    lengths: [1, 2, 3, 4, 5, 7, 8, 12, 16].map((rows) => rows * 120),
    columns: { scalar: set('VECTOR_ROWS=99'), vector: set('VECTOR_ROWS=1') },
  },
  {
    name: 'poly-crossover',
    tables: [...WIDE, ...NARROW],
    names: ['poly1305', 'polyhash1305', 'polyhash1271'],
    lengths: [64, 128, 192, 256, 384, 512, 768, 1024, 2048].map((n) => [n, n + 63]),
    columns: { Horner: set('KERNEL_BYTES=9999'), kernel: set('KERNEL_BYTES=1') },
  },
  {
    name: 'powers',
    tables: [...WIDE, ...NARROW],
    names: ['polyhash1305'],
    lengths: [512, KIB, 2 * KIB, 4 * KIB],
    columns: values('BYTES_PER_POWER', [128, 512, 1280, 4096]),
  },
  {
    name: 'scalar-head',
    tables: ['avx2'],
    names: ['poly1305', 'polyhash1305'],
    lengths: [[49, 1000]],
    // No minimum length for the kernel, so that every length uses it.
    columns: {
      'scalar tail': set('BALANCED=0', 'KERNEL_BYTES=1'),
      ...values('SCALAR_HEAD', [0, 1, 2, 3], 'KERNEL_BYTES=1'),
    },
  },
  {
    name: 'adx',
    tables: ['avx2'],
    names: ['brwhash1305', 'brwhash1271'],
    lengths: [256, LONG],
    columns: { 'C++ with mulx': set('WITHOUT_ADX'), assembly: {} },
  },
  {
    name: 'carry-less',
    tables: ['avx2_pclmul', 'vpclmul'],
    names: HASH2L,
    lengths: [LONG],
    columns: {
      chosen: {},
      schoolbook: set('KARATSUBA=0'),
      'reduced by shifts': set('REDUCE_BY_PRODUCTS=0'),
      'not interleaved': set('INTERLEAVED=0'),
    },
  },
  emulated('portable', values('SPACED_BITS', [32, 64], NEVER_SLICED)),
  emulated('wasm-simd128', {
    scalar: set('SPACED_IN_VECTORS=0', NEVER_SLICED),
    ...values('SPACED_BITS', [32, 16], NEVER_SLICED),
  }),
  emulated('wasm-scalar', { spaced: set(NEVER_SLICED) }),
  {
    name: 'sliced-crossover',
    tables: ['portable', 'wasm-simd128', 'wasm-scalar'],
    names: HASH2L,
    lengths: [16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128].map((count) => count * 496),
    columns: { spaced: set(NEVER_SLICED), 'bit-sliced': set('SLICED_LOAD=1') },
  },
  {
    name: 'sha-crossover',
    tables: SHA_VECTORS,
    names: SHA2,
    lengths: [32, 96, 160, 288, 416, KIB, 8 * KIB],
    columns: values('SMS_BLOCKS', [9999, 1], 'SHA_AHEAD=0'),
  },
  {
    name: 'sha-ahead',
    tables: SHA_VECTORS,
    names: SHA2,
    lengths: [64, 128, 256, 512],
    columns: values('SHA_AHEAD', [0, 4]),
  },
  { ...lanes, tables: SHA_VECTORS, names: SHA2 },
  { ...lanes, tables: ['sha_ni'], names: ['sha256'] },
];
