// brwhash FILE…
import { STANDARD_INPUT } from './files.js';
import { type Opening, PASSED_OVER, tagOfFile, tagOfLink } from './hash-file.js';
import type { Keyed } from './key.js';
import { type Entry, formatEntry, type Style } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { Sealer } from './seal.js';
import { portable, rootOf, walk } from './tree.js';

export interface Summing {
  readonly keyed: Keyed;
  readonly style: Style;
  readonly unsealed: boolean;
  readonly recursive: boolean;
}

const IN_TREE: Opening = { isInTree: true, passesOver: 'output' };

/** Prints the entries of one run, and seals them. */
class ListWriter {
  readonly #summing: Summing;
  readonly #sealer: Sealer | undefined;
  /** A line that must wait for the seal, so that a reader who wants no more loses nothing. */
  #last = '';

  constructor(summing: Summing, sealer: Sealer | undefined) {
    this.#summing = summing;
    this.#sealer = sealer;
  }

  add(entry: Entry, isLast = false): void {
    this.#sealer?.add(entry);
    const line = formatEntry(entry, this.#summing.style);
    if (isLast) this.#last = line;
    else print(line);
  }

  /** Only a long file takes a promise. */
  addFile(name: string, opening: Opening, isLast = false): Promise<void> | void {
    const take = (digest: Awaited<typeof outcome>): void => {
      if (digest === undefined) process.exitCode = 1;
      else if (digest !== PASSED_OVER) this.add({ digest, name }, isLast);
      else if (opening.isInTree) this.add({ kind: 'list', digest: '', name });
    };
    const outcome = tagOfFile(this.#summing.keyed.hash, name, opening);
    return outcome instanceof Promise ? outcome.then(take) : take(outcome);
  }

  async addTree(root: string): Promise<void> {
    this.add({ kind: 'root', digest: '', name: root });
    for (const found of walk(root)) {
      const { kind, name } = found;
      if (kind === 'file') {
        const pending = this.addFile(name, IN_TREE);
        if (pending) await pending;
      } else if (kind === 'unreadable') {
        warn(`${name}: ${causeOf(found.error)}`);
        process.exitCode = 1;
      } else {
        const digest = kind === 'link' ? tagOfLink(this.#summing.keyed.hash, name) : '';
        if (digest === undefined) process.exitCode = 1;
        else this.add({ kind, digest, name });
      }
    }
  }

  end(): void {
    const seal = this.#sealer?.line();
    print(this.#last + (seal ? seal + (this.#summing.style.isZeroEnded ? '\0' : '\n') : ''));
  }
}

/** `last` is the index of the last name, if that is known. */
async function writeList(
  summing: Summing,
  names: Iterable<string>,
  opening: Opening,
  last?: number,
): Promise<void> {
  const { keyed, unsealed, recursive } = summing;
  const sealer = keyed.sealKey && !unsealed ? new Sealer(keyed.sealKey) : undefined;
  const writer = new ListWriter(summing, sealer);
  try {
    // Folders come last, for the entries after a root are those of its folder.
    const roots: string[] = [];
    let index = 0;
    for (const name of names) {
      const isLast = index++ === last && roots.length === 0;
      const root = recursive && name !== STANDARD_INPUT ? rootOf(name) : undefined;
      if (root !== undefined) {
        roots.push(root);
        continue;
      }
      const pending = writer.addFile(sealer || recursive ? portable(name) : name, opening, isLast);
      if (pending) await pending;
    }
    for (const root of roots) await writer.addTree(root);
    writer.end();
  } finally {
    sealer?.destroy();
  }
}

export function sum(summing: Summing, names: readonly string[]): Promise<void> {
  const unsealed = summing.unsealed || names.every((name) => name === STANDARD_INPUT);
  return writeList({ ...summing, unsealed }, names, {}, names.length - 1);
}

/** For names that a program has found. It may have found the list that is being written. */
export function sumFound(summing: Summing, names: Iterable<string>): Promise<void> {
  return writeList(summing, names, { passesOver: 'output' });
}
