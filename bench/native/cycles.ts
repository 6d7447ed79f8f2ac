// The native benchmark's one timing loop. It builds variants, checks their digests, and counts
// their cycles in alternating rounds.
import { readFileSync } from 'node:fs';
import { median } from '../suite/quartiles.js';
import { type Name, SUBJECTS } from './subjects.js';

/** The name of a file in native/lib/tables, or of a Wasm back end. */
export type Table = string;

export interface Compiler {
  readonly version: string;
  readonly canRun: (table: Table) => boolean;
  /** Compiles entry.cc with that table's flags and these macros. Returns the output's path. */
  readonly compile: (table: Table, macros: readonly string[]) => Promise<string>;
}

export interface Variant {
  readonly name: Name;
  readonly table: Table;
  /** See subjects.h. The default is `Raw`. */
  readonly form?: 'Prepared' | 'Batched' | undefined;
  /** Such as `T=3`, for the macros of native/lib/tuning.h. */
  readonly settings?: readonly string[];
}

/** In bytes. A range means every length in it. */
export type Lengths = number | readonly [first: number, last: number];

/** Cycles per byte, in each round. */
export type Rounds = readonly number[];

export interface Schedule {
  /**
   * How long to keep trying for an undisturbed series of rounds. Another process on the same CPU
   * can cost a third of the speed.
   */
  readonly seconds: number;
  /** Whether each call waits for the previous digest, as a call from JavaScript does. */
  readonly isChained: boolean;
}

export const ROUNDS = 41;
/** A turn is short enough that most turns are not interrupted. */
const BYTES_A_TURN = 2 ** 20;
const ADDITIONS = 2 ** 17;
/** `Batched` in subjects.h takes this many messages. */
const BATCH = 32;

/** See entry.cc. */
type Run = (first: number, last: number, calls: number, chained: number) => number;

function load(path: string): Run {
  if (path.endsWith('.wasm')) {
    return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports.run as Run;
  }
  const module = { exports: {} as { run: Run } };
  process.dlopen(module, path);
  return module.exports.run;
}

/** The table and the macros of the loop that measures the length of a cycle. */
export const CLOCK = ['portable', ['BENCH_SUBJECT=Additions']] as const;

export const buildId = (table: Table, macros: readonly string[]): string =>
  [table, ...macros].join(' ');

const built = new Map<string, Run>();

async function build(compiler: Compiler, table: Table, macros: readonly string[]): Promise<Run> {
  const id = buildId(table, macros);
  if (!built.has(id)) built.set(id, load(await compiler.compile(table, macros)));
  return built.get(id) as Run;
}

export function macrosOf({ name, form, settings = [] }: Variant): string[] {
  const { type, isPeer } = SUBJECTS[name];
  const subject = isPeer ? type : `${form ?? 'Raw'}<${type}>`;
  return [`BENCH_SUBJECT=${subject}`, ...settings.map((setting) => `BRWHASH_${setting}`)];
}

function checkDigest(run: Run, { name, table }: Variant, length: number): void {
  const pattern = new Uint8Array(Math.max(length, 129)).map((_, i) => i % 251);
  const digest = SUBJECTS[name].digest(pattern.subarray(1), pattern.subarray(0, length));
  if (run(length, length, 1, 0) !== Buffer.from(digest).readInt32LE()) {
    throw new Error(`${name} on ${table} gives a wrong digest at ${length} bytes`);
  }
}

function milliseconds(run: Run, ...args: Parameters<Run>): number {
  const start = performance.now();
  run(...args);
  return performance.now() - start;
}

/** Times several series of rounds, and returns each variant's rounds from the fastest series. */
export async function countCycles(
  compiler: Compiler,
  variants: readonly Variant[],
  lengths: Lengths,
  { seconds, isChained }: Schedule,
): Promise<Rounds[]> {
  const [first, last] = typeof lengths === 'number' ? [lengths, lengths] : lengths;
  const clock = await build(compiler, ...CLOCK);
  const tick = (): number => milliseconds(clock, ADDITIONS, ADDITIONS, 1, 0) / ADDITIONS;

  const turns: (() => number)[] = [];
  for (const variant of variants) {
    const run = await build(compiler, variant.table, macrosOf(variant));
    checkDigest(run, variant, last);
    const messages = (last - first + 1) * (variant.form === 'Batched' ? BATCH : 1);
    const bytes = (messages * (first + last)) / 2;
    const calls = Math.ceil(BYTES_A_TURN / bytes);
    turns.push(() => {
      const time = milliseconds(run, first, last, calls, Number(isChained));
      // An interruption can only lengthen a tick.
      return time / Math.min(tick(), tick()) / calls / bytes;
    });
  }

  const runSeries = (): Rounds[] => {
    const rounds = turns.map((): number[] => []);
    const order = [...turns.keys()];
    for (let round = 0; round < ROUNDS; round++) {
      for (const i of order) rounds[i].push(turns[i]());
      order.reverse();
    }
    return rounds;
  };
  const cost = (all: readonly Rounds[]): number => all.reduce((x, each) => x * median(each), 1);
  // The first series also lets V8 optimise the Wasm.
  let fastest = runSeries();
  const end = performance.now() + 1000 * seconds;
  do {
    const next = runSeries();
    if (cost(next) < cost(fastest)) fastest = next;
  } while (performance.now() < end);
  return fastest;
}

/** The fraction of `other`'s time that `one` saves. */
export const saving = (one: Rounds, other: Rounds): number =>
  median(one.map((cycles, i) => 1 - cycles / other[i]));
