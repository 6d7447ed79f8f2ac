// Builds kernels, checks their digests, and counts their cycles in alternating rounds.
import { gcm } from '@noble/ciphers/aes.js';
import { type Algorithm, algorithms, type BackendName } from 'brwhash';
import { announce } from '../../scripts/shell.js';
import { buildAddon } from '../kernels/build.js';
import type { Lengths } from '../kernels/sweeps.js';
import { median } from '../quartiles.js';

const ROUNDS = 41;
/** A turn is short enough that most meet no interruption. */
const BYTES_A_TURN = 2 ** 19;

/** Seconds in which to find a quiet spell. Another guest on the same core slows a kernel by a third. */
export const PATIENCE = { none: 0, table: 0.25, claim: 3 };

export const METHOD = `Each kernel is called in a loop from C++, on a message in the cache, and must first give the right
digest. A virtual machine seldom has a cycle counter, and the time-stamp counter ignores the core's
real clock. So each turn's time is divided by that of one step in a chain of dependent additions,
which is one cycle, timed right after it. Kernels that are compared take turns in a spell of ${ROUNDS}
rounds. A figure is the median, and ± is half the distance between the quartiles. The fastest spell
counts, out of ${PATIENCE.table} s for a table's column and ${PATIENCE.claim} s for a claim.`;

/** See entry.cc. */
type Run = (request: Uint32Array, digest: Uint8Array) => number;

export interface Kernel {
  readonly name: string;
  /** Cycles, for all the calls together. */
  readonly count: (first: number, last: number, calls: number, digest: Uint8Array) => number;
}

/** Gives a build's kernels by name. With `isPrepared`, the key's powers are computed beforehand. */
export type Build = (name: string, isPrepared?: boolean) => Kernel;

export async function build(
  subjects: readonly string[],
  settings: readonly string[] = [],
  backend: BackendName = 'native-avx2',
): Promise<Build> {
  announce(`Building ${backend} ${settings.join(' ')}`);
  const run = await buildAddon<Run>('bench/papers/entry.cc', backend, subjects, settings);
  return (name, isPrepared = false) => {
    const subject = subjects.indexOf(name);
    if (subject < 0) throw new Error(`${name} is not in this build`);
    return {
      name,
      count: (first, last, calls, digest) =>
        run(Uint32Array.of(subject, Number(isPrepared), first, last, calls), digest),
    };
  };
}

const PATTERN = Uint8Array.from({ length: 2 ** 19 }, (_, i) => i % 251);
const keyOf = (length: number): Uint8Array => PATTERN.subarray(1, 1 + length);

function rightDigest(name: string, message: Uint8Array): Uint8Array {
  if (name === 'ghash') return gcm(keyOf(16), keyOf(12), message).encrypt(new Uint8Array(0));
  const hash = algorithms[name as keyof typeof algorithms];
  return hash.kind === 'hash' ? hash(message) : (hash as Algorithm)(keyOf(hash.keyLength), message);
}

/** Cycles a byte, in each round. */
export type Rounds = readonly number[];

export function countCycles(
  kernels: readonly Kernel[],
  lengths: Lengths,
  seconds = PATIENCE.table,
): Rounds[] {
  const [first, last] = typeof lengths === 'number' ? [lengths, lengths] : lengths;
  const bytes = ((first + last) * (last - first + 1)) / 2;
  const calls = Math.ceil(BYTES_A_TURN / bytes);
  const digest = new Uint8Array(64);
  for (const { name, count } of kernels) {
    count(first, last, calls, digest.fill(0));
    if (rightDigest(name, PATTERN.subarray(0, last)).some((byte, i) => byte !== digest[i])) {
      throw new Error(`${name} gives a wrong digest at ${last} bytes`);
    }
  }
  const spell = (): Rounds[] => {
    const rounds = kernels.map((): number[] => []);
    const order = [...kernels.keys()];
    for (let round = 0; round < ROUNDS; round++) {
      for (const i of order) {
        rounds[i].push(kernels[i].count(first, last, calls, digest) / calls / bytes);
      }
      order.reverse();
    }
    return rounds;
  };
  const cost = (all: readonly Rounds[]): number => all.reduce((x, each) => x * median(each), 1);
  const end = performance.now() + 1000 * seconds;
  let fastest = spell();
  while (performance.now() < end) {
    const next = spell();
    if (cost(next) < cost(fastest)) fastest = next;
  }
  return fastest;
}

/** The share of `other`'s time that `one` saves. */
export const saving = (one: Rounds, other: Rounds): number =>
  median(one.map((cycles, i) => 1 - cycles / other[i]));
