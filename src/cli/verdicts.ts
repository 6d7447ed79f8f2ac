// Holds the entries of one check list against the files, and prints a verdict on each.
import type { VerifyingPreparedKey } from 'brwhash';
import { fileOf } from './files.js';
import { withSlashes } from './foreign-lists.js';
import { hintFor, type Opening, PASSED_OVER, verifyFile, verifyLink } from './hash-file.js';
import { type Entry, formatVerdict, type Kind } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { namesList } from './same-file.js';
import { walk } from './tree.js';

export interface Judging {
  /** Which verdicts to print. */
  readonly shows: 'all' | 'failures' | 'none';
  readonly ignoresMissing: boolean;
}

const VERDICTS = {
  good: 'OK',
  unreadable: 'FAILED open or read',
  mismatch: 'FAILED',
  added: 'FAILED added',
  unsealed: 'FAILED no valid seal',
};

export type Verdict = keyof typeof VERDICTS;

const KINDS = { file: 'a file', link: 'a link', special: 'a pipe, a socket or a device' };

/** What a root holds now. */
interface Tree {
  readonly root: string;
  readonly present: Map<string, { readonly kind: keyof typeof KINDS; isListed: boolean }>;
}

export class Judge {
  readonly counts = { good: 0, unreadable: 0, mismatch: 0, added: 0, unsealed: 0 };
  readonly #hash: VerifyingPreparedKey;
  readonly #judging: Judging;
  /** It may lie in a folder that it lists. */
  readonly #list: string | 0;
  readonly #named: Opening;
  #tree: Tree | undefined;

  constructor(hash: VerifyingPreparedKey, judging: Judging, list: string) {
    this.#list = fileOf(list);
    this.#hash = hash;
    this.#judging = judging;
    this.#named = judging.ignoresMissing ? { passesOver: 'missing' } : {};
  }

  /** Only a long file takes a promise. */
  check(entry: Entry, isSealed: boolean): Promise<void> | void {
    const { kind = 'file', name } = entry;
    if (kind === 'root') return this.#enter(name);
    if (this.#tree && name.startsWith(this.#tree.root))
      return this.#checkIn(this.#tree, entry, kind);
    if (kind !== 'file') return this.#fail(name, 'unreadable', 'no root in the list holds it');
    // A seal vouches for a name's very bytes.
    return this.#checkFile(isSealed ? entry : withSlashes(entry), this.#named);
  }

  /** Ends the entries of a root. What they have not named was added. */
  leave(): void {
    for (const [name, { isListed }] of this.#tree?.present ?? []) {
      if (!isListed && !namesList(name, this.#list)) this.give(name, 'added');
    }
    this.#tree = undefined;
  }

  give(name: string, verdict: Verdict): void {
    const { shows } = this.#judging;
    this.counts[verdict]++;
    if (shows === 'all' || (shows === 'failures' && verdict !== 'good')) {
      print(formatVerdict(name, VERDICTS[verdict]));
    }
  }

  #enter(root: string): void {
    this.leave();
    this.#tree = { root, present: new Map() };
    for (const found of walk(root)) {
      if (found.kind !== 'unreadable') {
        this.#tree.present.set(found.name, { kind: found.kind, isListed: false });
        continue;
      }
      const isMissing = (found.error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!isMissing || !this.#judging.ignoresMissing) {
        this.#fail(found.name, 'unreadable', causeOf(found.error));
      }
    }
  }

  /** Only what the walk has found is opened, so no link is followed. */
  #checkIn(tree: Tree, entry: Entry, kind: Exclude<Kind, 'root'>): Promise<void> | void {
    const { name, digest } = entry;
    const found = tree.present.get(name);
    if (found === undefined) {
      if (!this.#judging.ignoresMissing)
        this.#fail(name, 'unreadable', `no such file or directory${hintFor(name)}`);
      return;
    }
    found.isListed = true;
    if (found.kind !== kind) {
      return this.#fail(name, 'mismatch', `it was ${KINDS[kind]}, and is ${KINDS[found.kind]}`);
    }
    if (kind === 'file') return this.#checkFile(entry, { isInTree: true });
    this.#conclude(name, kind === 'special' || verifyLink(this.#hash, name, digest));
  }

  #checkFile({ name, digest }: Entry, opening: Opening): Promise<void> | void {
    const take = (isGood: Awaited<typeof outcome>): void => {
      // A list that was moved into place, or went through `tee`, holds a tag of its earlier self.
      const isOwn = isGood === false && opening.isInTree && namesList(name, this.#list);
      if (isGood !== PASSED_OVER && !isOwn) this.#conclude(name, isGood);
    };
    const outcome = verifyFile(this.#hash, name, digest, opening);
    return outcome instanceof Promise ? outcome.then(take) : take(outcome);
  }

  #conclude(name: string, isGood: boolean | undefined): void {
    this.give(name, isGood === undefined ? 'unreadable' : isGood ? 'good' : 'mismatch');
  }

  #fail(name: string, verdict: Verdict, cause: string): void {
    warn(`${name}: ${cause}`);
    this.give(name, verdict);
  }
}
