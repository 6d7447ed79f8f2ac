// brwhash FILE…
import { STANDARD_INPUT } from './files.js';
import type { Wanted } from './hash-ahead.js';
import { type OpenOptions, SKIPPED, tagOfFile, tagOfLink } from './hash-file.js';
import type { Keyed } from './key.js';
import { type Entry, formatEntry, type Style } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { Sealer } from './seal.js';
import { type Found, portable, rootOf, walk } from './tree.js';

export interface SumOptions {
  readonly keyed: Keyed;
  readonly style: Style;
  readonly unsealed: boolean;
  readonly recursive: boolean;
}

const IN_TREE: OpenOptions = { isInTree: true, skips: 'output' };

const namedFile = (name: string): Wanted => ({ name, isInTree: false });
const foundFile = ({ kind, name }: Found): Wanted | undefined =>
  kind === 'file' ? { name, isInTree: true } : undefined;

/** Prints the entries of one run, and seals them. */
class ListWriter {
  readonly #options: SumOptions;
  readonly #sealer: Sealer | undefined;
  /** The last line is written with the seal, so a reader that stops after it causes no write error. */
  #last = '';

  constructor(options: SumOptions, sealer: Sealer | undefined) {
    this.#options = options;
    this.#sealer = sealer;
  }

  add(entry: Entry, isLast = false): void {
    this.#sealer?.add(entry);
    const line = formatEntry(entry, this.#options.style);
    if (isLast) this.#last = line;
    else print(line);
  }

  /** A short file is handled synchronously. For any other, this returns a promise. */
  addFile(name: string, openOptions: OpenOptions, isLast = false): Promise<void> | void {
    const take = (digest: Awaited<typeof outcome>): void => {
      if (digest === undefined) process.exitCode = 1;
      else if (digest !== SKIPPED) this.add({ digest, name }, isLast);
      else if (openOptions.isInTree) this.add({ kind: 'list', digest: '', name });
    };
    const outcome = tagOfFile(this.#options.keyed.hash, name, openOptions);
    return outcome instanceof Promise ? outcome.then(take) : take(outcome);
  }

  async addTree(root: string): Promise<void> {
    this.add({ kind: 'root', digest: '', name: root });
    for (const { item: found, digest: known } of this.#options.keyed.ahead.over(
      walk(root),
      foundFile,
    )) {
      const { kind, name } = found;
      if (known) {
        this.add({ digest: known, name });
      } else if (kind === 'file') {
        const pending = this.addFile(name, IN_TREE);
        if (pending) await pending;
      } else if (kind === 'unreadable') {
        warn(`${name}: ${causeOf(found.error)}`);
        process.exitCode = 1;
      } else {
        const digest = kind === 'link' ? tagOfLink(this.#options.keyed.hash, name) : '';
        if (digest === undefined) process.exitCode = 1;
        else this.add({ kind, digest, name });
      }
    }
  }

  end(): void {
    const seal = this.#sealer?.line();
    print(this.#last + (seal ? seal + (this.#options.style.isZeroEnded ? '\0' : '\n') : ''));
  }
}

/**
 * The names come in blocks, since the next block may be slow to arrive. `last` is the index of the last
 * name, if that is known.
 */
async function writeList(
  options: SumOptions,
  blocks: Iterable<readonly string[]>,
  openOptions: OpenOptions,
  last?: number,
): Promise<void> {
  const { keyed, unsealed, recursive } = options;
  const sealer = keyed.sealKey && !unsealed ? new Sealer(keyed.sealKey) : undefined;
  const writer = new ListWriter(options, sealer);
  try {
    // Folders come last, because the entries after a root belong to that folder.
    const roots: string[] = [];
    let index = 0;
    for (const names of blocks) {
      for (const { item: given, digest } of keyed.ahead.over(names, namedFile)) {
        const isLast = index++ === last && roots.length === 0;
        const root = recursive && !digest && given !== STANDARD_INPUT ? rootOf(given) : undefined;
        if (root !== undefined) {
          roots.push(root);
          continue;
        }
        const name = sealer || recursive ? portable(given) : given;
        const pending = digest
          ? writer.add({ digest, name }, isLast)
          : writer.addFile(name, openOptions, isLast);
        if (pending) await pending;
      }
    }
    for (const root of roots) await writer.addTree(root);
    writer.end();
  } finally {
    sealer?.destroy();
  }
}

export function sum(options: SumOptions, names: readonly string[]): Promise<void> {
  const unsealed = options.unsealed || names.every((name) => name === STANDARD_INPUT);
  return writeList({ ...options, unsealed }, [names], {}, names.length - 1);
}

/** For names from a program such as `find`. They may include the list that is being written. */
export function sumFound(options: SumOptions, blocks: Iterable<readonly string[]>): Promise<void> {
  return writeList(options, blocks, { skips: 'output' });
}
