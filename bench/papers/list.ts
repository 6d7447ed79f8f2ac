// The five papers.
import { backends } from 'brwhash/backends';
import { canRun } from '../tables.js';
import { balancing } from './balancing.js';
import { brw } from './brw.js';
import type { Findings } from './claims.js';
import { hash2l } from './hash2l.js';
import { highway } from './highway.js';
import { sms } from './sms.js';

export interface Paper {
  readonly authors: string;
  readonly title: string;
  readonly repeat: () => Promise<Findings>;
}

export const PAPERS: Readonly<Record<string, Paper>> = {
  brw: {
    authors: 'Nath and Sarkar, on Tiger Lake',
    title:
      'Vectorised Hashing Based on Bernstein-Rabin-Winograd Polynomials over Prime Order Fields',
    repeat: brw,
  },
  balancing: {
    authors: 'Bhattacharyya and Sarkar',
    title: 'Improved SIMD Implementation of Poly1305',
    repeat: balancing,
  },
  hash2l: {
    authors: 'Chakraborty, Ghosh and Sarkar, on Skylake',
    title: 'A Fast Single-Key Two-Level Universal Hash Function',
    repeat: hash2l,
  },
  highway: {
    authors: 'Alakuijala, Cox and Wassenberg',
    title: 'Fast keyed hash/pseudo-random function using SIMD multiply and permute',
    repeat: highway,
  },
  sms: {
    authors: 'Gueron and Krasnov',
    title: 'Parallelizing message schedules to accelerate the computations of hash functions',
    repeat: sms,
  },
};

export function demandAvx2(): void {
  if (backends.some(({ name }) => name === 'native-avx2') && canRun('avx2_pclmul')) return;
  throw new Error("The papers' kernels need a C++ compiler, and a CPU with AVX2 and PCLMULQDQ.");
}
