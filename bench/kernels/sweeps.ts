// Which parameters are varied, on which algorithms and lengths.
import type { BackendName } from 'brwhash';

/** In bytes. A range stands for the mean over all its lengths. */
export type Lengths = number | readonly [first: number, last: number];

export interface Sweep {
  readonly name: string;
  /** By default, all. */
  readonly backends?: readonly BackendName[];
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

export const sweeps: readonly Sweep[] = [
  {
    name: 't',
    subjects: ['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'brwhash1271'],
    lengths: [4 * KIB, 512 * KIB],
    variants: values('T', 2, 3, 4, 5),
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
    subjects: ['decbrwhash1305', 'decbrwhash1271'],
    lengths: [60, 120, 180, 240, 300, 420, 480, 720, 960],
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
];
