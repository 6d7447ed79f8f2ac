// Holds the entries of one check list against the files, and prints a verdict on each.
import type { VerifyingPreparedKey } from 'brwhash';
import { fileOf } from './files.js';
import { withSlashes } from './foreign-lists.js';
import { type Opening, PASSED_OVER, verifyFile, verifyLink } from './hash-file.js';
import { hasUnicodeTwin, hintFor } from './hints.js';
import { type Entry, formatVerdict, type Kind } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { isSameFile, isSameName } from './same-file.js';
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
  /** The name that the list gives as its own. */
  listName?: string;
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
    for (const [name, { kind, isListed }] of this.#tree?.present ?? []) {
      if (isListed) continue;
      const holdsList = kind === 'file' && isSameFile(name, this.#list);
      if (!holdsList) this.give(name, 'added');
      else if (!this.#isOwnName(name)) {
        this.#fail(
          name,
          'added',
          'it is the list, under a name that the list does not give (if it belongs here, give --check this name)',
        );
      }
    }
    this.#tree = undefined;
  }

  /** Standard input does not tell which name was opened, and a link may have led to any file. */
  #isOwnName(name: string): boolean {
    return name === this.#tree?.listName || (this.#list !== 0 && isSameName(name, this.#list));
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
    if (kind === 'list') {
      tree.listName = name;
      return;
    }
    const found = tree.present.get(name);
    if (found === undefined) {
      const cause = (): string => `no such file or directory${hintFor(name)}`;
      if (!this.#judging.ignoresMissing) this.#fail(name, 'unreadable', cause());
      // Its twin may be reported as added.
      else if (hasUnicodeTwin(name)) warn(`${name}: ${cause()}`);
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
      if (isGood === false && opening.isInTree && isSameFile(name, this.#list)) {
        warn(`${name}: it is the list, which cannot hold its own tag (write a list with >)`);
      }
      if (isGood !== PASSED_OVER) this.#conclude(name, isGood);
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
