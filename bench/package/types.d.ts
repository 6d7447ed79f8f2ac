/** What to time. With no options, that is every algorithm on every back end, beside every peer. */
export interface Options {
  /** Names in `algorithms`. A prefix, such as `'sip'`, picks every name that starts with it. */
  readonly algorithms?: readonly string[] | undefined;
  /** Back ends, such as `'wasm'`. */
  readonly backends?: readonly string[] | undefined;
  /** Libraries to time beside ours, such as `'node:crypto'` or `'noble'`. An empty list means none. */
  readonly peers?: readonly string[] | undefined;
  /** Whole jobs, such as `'jwt'`, to time instead of algorithms. */
  readonly tasks?: readonly string[] | undefined;
  /** Message sizes in bytes, up to 2 ** 28. */
  readonly sizes?: readonly number[] | undefined;
  /** The rounds at each size, from 3 to 1000. The default is 15. */
  readonly rounds?: number | undefined;
  /** The time that each line gets in a round, from 1 to 1000. The default is 2. */
  readonly milliseconds?: number | undefined;
  /** In a page, imports each peer's module: `{ 'hash-wasm': () => import('hash-wasm') }`. */
  readonly modules?: Readonly<Record<string, () => Promise<unknown>>> | undefined;
  /** An `AbortSignal`. The run then resolves to what it has, or rejects if it has nothing yet. */
  readonly signal?: Signal | undefined;
  /** Called with the share of the run that is done, from 0 to 1, and with what is being timed. */
  readonly onProgress?: ((share: number, doing: string) => void) | undefined;
}

/** An `AbortSignal`. */
export interface Signal {
  /** Whether the run must stop. */
  readonly aborted: boolean;
  /** Why it must stop. */
  readonly reason?: unknown;
  /** Starts listening. */
  addEventListener(type: 'abort', listener: () => void): void;
  /** Stops listening. */
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** The times of one line at one size. */
export interface Point {
  /** The size of the message. */
  bytes: number;
  /** The median of `rounds`. */
  nanoseconds: number;
  /** The lower quartile of `rounds`. */
  low: number;
  /** The upper quartile of `rounds`. */
  high: number;
  /** The mean time of a call in each round, in nanoseconds. */
  rounds: number[];
}

/** One function of one library, with one kind of output. */
export interface Line {
  /** The same in every run. */
  id: string;
  /** `'brwhash'`, or the peer's name. */
  library: string;
  /** The library's version, if it is known. */
  version: string | null;
  /** Our back end, or `null` for a peer. */
  backend: string | null;
  /** A name in `algorithms`, or another, such as `'gmac'`. */
  algorithm: string;
  /** Show it wherever you show the line: only a `'mac'` authenticates many messages under one key. */
  kind: 'mac' | 'one-time-mac' | 'universal' | 'prf' | 'hash';
  /** `true` if each message needs a value that never repeats. */
  needsNonce?: boolean | undefined;
  /** Whether a call returns new bytes, or fills a given array. */
  output: 'new' | 'given';
  /** What was timed, for people to read. */
  call: string;
  /** The task that the line belongs to, if any. */
  task?: string | undefined;
  /** The `id` of each line that this one may be compared with. */
  peers: string[];
  /** One for each size, in ascending order. */
  points: Point[];
}

/** A run, in the format that docs/benchmarks.md defines. */
export interface Results {
  /** Marks the format. */
  format: 'brwhash-bench';
  /** The version of the format. */
  version: 1;
  /** The start of the run, such as `2026-12-29T12:00:00.000Z`. */
  date: string;
  /** A browser does not name its CPU, and may not count its cores. */
  machine: {
    /** The model's name. */
    cpu: string;
    /** How many the run could use. */
    cores: number | null;
    /** Such as `'linux-x64'`. */
    system: string;
  };
  /** What ran the JavaScript. */
  runtime: {
    /** Such as `'Node'`. */
    name: string;
    /** Such as `'20.20.2'`. */
    version: string;
  };
  /** The back end that the package chooses by default. */
  backend: string;
  /** How the lines were timed. */
  method: {
    /** The rounds at each size. */
    rounds: number;
    /** The time that each line got in a round. */
    milliseconds: number;
  };
  /** `false` if the run was stopped. */
  complete: boolean;
  /** The lines that could not run, such as those of a peer that is not installed. */
  skipped: {
    /** The `id` that the line would have had. */
    id: string;
    /** For people to read. */
    reason: string;
  }[];
  /** Ours and the peers'. */
  lines: Line[];
}

/**
 * Times brwhash beside the runtime's own cryptography, and beside the peers that the project has
 * installed. Every result is checked before its call is timed.
 *
 * @example
 * ```js
 * import { run } from 'brwhash/bench';
 *
 * const { lines } = await run({ algorithms: ['mac'], sizes: [1024], rounds: 3 });
 * console.log(lines[0].points[0].nanoseconds > 0); // true
 * ```
 */
export declare function run(options?: Options): Promise<Results>;
