// The claims of the five papers, and the variants that test them.
import { sizeText } from '../suite/words.js';
import { costs, type Row, saves } from './claims.js';
import { type Compiler, countCycles, type Lengths, type Table, type Variant } from './cycles.js';
import type { Name } from './subjects.js';

type Claim = { readonly what: string; readonly lengths: Lengths } & (
  | { readonly cycles: number; readonly variants: readonly [Variant] }
  | { readonly percent: readonly number[]; readonly variants: readonly [Variant, Variant] }
);

export interface Paper {
  readonly name: string;
  readonly citation: string;
  readonly claims: readonly Claim[];
}

const [KIB, LONG] = [2 ** 10, 2 ** 19];

const on = (table: Table, name: Name, ...settings: string[]): Variant => ({
  table,
  name,
  settings,
});

function takes(name: Name, lengths: number, cycles: number, table = 'avx2', note = ''): Claim {
  return { what: `${name}${note}`, lengths, cycles, variants: [on(table, name)] };
}

function beats(name: Name, other: Name, lengths: number, ...percent: number[]): Claim {
  const variants = [on('avx2', name), on('avx2', other)] as const;
  return { what: `${name} over ${other}`, lengths, percent, variants };
}

/**
 * The paper compared with the OpenSSL of its time. We compare with our own code for one block at a
 * time.
 */
const schedules = (name: Name, table: Table, set: string): Claim => ({
  what: `${name} on ${set}, over one block at a time`,
  lengths: 8 * KIB,
  percent: [17, 31],
  variants: [on(table, name), on(table, name, 'SMS_BLOCKS=9999', 'SHA_AHEAD=0')],
});

export const PAPERS: readonly Paper[] = [
  {
    name: 'brw',
    citation:
      'Nath and Sarkar, _Vectorised Hashing Based on Bernstein-Rabin-Winograd Polynomials over Prime Order Fields_',
    claims: [
      takes('decbrwhash1305', LONG, 0.332),
      takes('polyhash1305', LONG, 0.425),
      takes('brwhash1305', LONG, 0.65, 'avx2', ', scalar'),
      beats('decbrwhash1305', 'polyhash1305', LONG, 22),
      beats('decbrwhash1305', 'polyhash1305', 4 * KIB, 16),
      beats('decbrwhash1305', 'decbrwhash1271', LONG),
      beats('polyhash1305', 'polyhash1271', LONG),
    ],
  },
  {
    name: 'balancing',
    citation: 'Bhattacharyya and Sarkar, _Improved SIMD Implementation of Poly1305_',
    claims: [
      {
        what: 'poly1305, balanced over a scalar tail',
        lengths: [49, 1000],
        percent: [12, 15],
        // No minimum length for the kernel, so that every length uses it.
        variants: [
          on('avx2', 'poly1305', 'KERNEL_BYTES=1'),
          on('avx2', 'poly1305', 'KERNEL_BYTES=1', 'BALANCED=0'),
        ],
      },
    ],
  },
  {
    name: 'hash2l',
    citation:
      'Chakraborty, Ghosh and Sarkar, _A Fast Single-Key Two-Level Universal Hash Function_',
    claims: [
      takes('hash2l128', 8 * KIB, 0.301, 'avx2_pclmul', ' on PCLMULQDQ'),
      takes('hash2l256', 8 * KIB, 0.525, 'avx2_pclmul', ' on PCLMULQDQ'),
      {
        what: "hash2l128 over OpenSSL's GHASH",
        lengths: 8 * KIB,
        percent: [10, 19],
        variants: [on('avx2_pclmul', 'hash2l128'), on('portable', 'ghash', 'WITH_OPENSSL')],
      },
    ],
  },
  {
    name: 'highway',
    citation:
      'Alakuijala, Cox and Wassenberg, _Fast keyed hash/pseudo-random function using SIMD multiply and permute_',
    claims: [
      takes('highwayhash64', KIB, 0.24),
      takes('highwayhash64', KIB, 0.3, 'sse41', ' on SSE4.1'),
      takes('siptreehash13', KIB, 0.33),
      takes('siptreehash24', KIB, 0.57),
      takes('siphash13', KIB, 0.68),
      takes('siphash24', KIB, 1.26),
    ],
  },
  {
    name: 'sms',
    citation:
      'Gueron and Krasnov, _Parallelizing message schedules to accelerate the computations of hash functions_',
    claims: [
      schedules('sha256', 'avx2', 'AVX2'),
      schedules('sha512', 'avx2', 'AVX2'),
      schedules('sha256', 'sse41', 'SSE4.1'),
      schedules('sha512', 'sse41', 'SSE4.1'),
    ],
  },
];

/** The papers let the CPU overlap consecutive calls. */
export const SCHEDULE = { seconds: 1.5, isChained: false };

export const lengthsText = (lengths: Lengths): string =>
  typeof lengths === 'number' ? sizeText(lengths) : `${lengths.join('–')} B`;

export async function repeatPaper(compiler: Compiler, { claims }: Paper): Promise<Row[]> {
  if (!compiler.canRun('avx2_pclmul')) {
    throw new Error("The papers' kernels need a CPU with AVX2 and PCLMULQDQ.");
  }
  const rows: Row[] = [];
  for (const claim of claims) {
    const [one, other] = await countCycles(compiler, claim.variants, claim.lengths, SCHEDULE);
    const what = `${claim.what}, ${lengthsText(claim.lengths)}`;
    rows.push(
      'cycles' in claim ? costs(what, claim.cycles, one) : saves(what, claim.percent, one, other),
    );
  }
  return rows;
}
