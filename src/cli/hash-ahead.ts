// Hashes small files in groups on the addon's threads, where Node would take four calls for each file.
// The addon skips any file that is unusual, so hash-file.ts finds and reports every failure.
import { STANDARD_INPUT } from './files.js';
import { toBytes } from './output.js';
import type { AnyAlgorithm } from './package.js';

/** native/addon/files.h describes it. */
type HashFiles = (
  key: Uint8Array,
  names: Uint8Array,
  isInTree: number,
  verifies: number,
  digests: Uint8Array,
  marks: Uint8Array,
) => number;

/** The part of src/api/internals.ts that leads to it. */
interface Internals {
  readonly selection: { chosen(): { bind?(name: string): { readonly hashFiles?: HashFiles } } };
}

/** A file that is certain to be opened. */
export interface Wanted {
  readonly name: string;
  /** As in `OpenOptions`. */
  readonly isInTree: boolean;
  /** The digest that it must have. Either all of a job's files have one, or none does. */
  readonly digest?: string;
}

export interface Hashed<T> {
  readonly item: T;
  /** Its file's digest in hex. Undefined if the file was not hashed, or does not match. */
  readonly digest: string | undefined;
}

/** Equals kMostFiles in native/addon/files.h. */
const MOST_FILES = 1024;
/** Fewer files would not pay for the call. */
const FEWEST_FILES = 4;

function findHashFiles(algorithms: object, name: string): HashFiles | undefined {
  // Native code is not subject to a runtime's permissions. Deno guards some paths even under --allow-read.
  if ('permission' in process || 'Deno' in globalThis) return undefined;
  const { selection } = Reflect.get(algorithms, Symbol.for('brwhash.internals')) as Internals;
  return selection.chosen().bind?.(name).hashFiles;
}

function* blocksOf<T>(items: Iterable<T>): Generator<T[]> {
  let block: T[] = [];
  for (const item of items) {
    if (block.push(item) < MOST_FILES) continue;
    yield block;
    block = [];
  }
  yield block;
}

/** The files of the items from `first` on, for as long as each has one and all are opened alike. */
function groupOf<T>(
  items: T[],
  first: number,
  most: number,
  fileOf: (item: T) => Wanted | undefined,
): Wanted[] {
  const group: Wanted[] = [];
  for (let i = first; i < Math.min(items.length, first + most); i++) {
    const file = fileOf(items[i]);
    if (file === undefined || file.name === STANDARD_INPUT) break;
    if (i > first && file.isInTree !== group[0].isInTree) break;
    group.push(file);
  }
  return group;
}

export class HashAhead {
  readonly #hashFiles: HashFiles | undefined;
  readonly #digits: number;
  readonly #key: Uint8Array;

  /** `algorithms` is the package's export. The key is copied. */
  constructor(algorithms: object, algorithm: AnyAlgorithm, key: Uint8Array = new Uint8Array()) {
    this.#hashFiles = findHashFiles(algorithms, algorithm.name);
    this.#digits = 2 * algorithm.outputLength;
    // A short array without its own buffer would leave a copy behind when the addon first reads it.
    this.#key = new Uint8Array(new ArrayBuffer(key.length));
    this.#key.set(key);
  }

  /**
   * Yields every item, in order. Items are taken early, so taking one must not wait or print. If an
   * item has no file, `fileOf` is not asked about later ones until that item has been handled.
   */
  *over<T>(items: Iterable<T>, fileOf: (item: T) => Wanted | undefined): Generator<Hashed<T>> {
    // A pipe or a device ends its group early. The next is then smaller, so that less work is thrown away.
    let most = MOST_FILES;
    for (const block of blocksOf(items)) {
      for (let next = 0; next < block.length; ) {
        const digests =
          this.#hashFiles && this.#hash(this.#hashFiles, groupOf(block, next, most, fileOf));
        most = Math.max(FEWEST_FILES, 4 * (digests?.length ?? 0));
        for (const digest of digests ?? [undefined]) yield { item: block[next++], digest };
      }
    }
  }

  /** The results for one or more of the first files. Undefined if the group is too small. */
  #hash(hashFiles: HashFiles, group: Wanted[]): (string | undefined)[] | undefined {
    if (group.length < FEWEST_FILES) return undefined;
    const digits = this.#digits;
    const verifies = group[0].digest !== undefined;
    const names = toBytes(`${group.map(({ name }) => name).join('\0')}\0`);
    const digests = verifies
      ? toBytes(
          group
            .map(({ digest }) => digest)
            .join('')
            .toLowerCase(),
        )
      : Buffer.alloc(group.length * digits);
    const marks = new Uint8Array(new ArrayBuffer(group.length));
    const count = hashFiles(this.#key, names, +group[0].isInTree, +verifies, digests, marks);
    const text = digests.toString('latin1');
    const results = new Array<string | undefined>(count);
    for (let i = 0; i < count; i++) {
      results[i] = marks[i] ? text.slice(i * digits, (i + 1) * digits) : undefined;
    }
    return results;
  }

  destroy(): void {
    this.#key.fill(0);
  }
}
