// Compares the entries of one check list with the files, and prints a verdict on each.
import type { VerifyingPreparedKey } from 'brwhash';
import { fileOf } from './files.js';
import { withSlashes } from './foreign-lists.js';
import type { HashAhead, Wanted } from './hash-ahead.js';
import { type OpenOptions, SKIPPED, verifyFile, verifyLink } from './hash-file.js';
import { hasUnicodeVariant, hintFor } from './hints.js';
import type { Keyed } from './key.js';
import { type Entry, formatVerdict, type Kind } from './list-format.js';
import { causeOf, print, warn } from './output.js';
import { isSameFile, isSameName } from './same-file.js';
import { walk } from './tree.js';

export interface VerdictOptions {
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

export class EntryVerifier {
  readonly counts = { good: 0, unreadable: 0, mismatch: 0, added: 0, unsealed: 0 };
  readonly #hash: VerifyingPreparedKey;
  readonly #ahead: HashAhead;
  readonly #options: VerdictOptions;
  /** The list itself, which may be inside a folder that it lists. */
  readonly #list: string | 0;
  readonly #openOptions: OpenOptions;
  #tree: Tree | undefined;

  constructor({ hash, ahead }: Keyed, options: VerdictOptions, list: string) {
    this.#list = fileOf(list);
    this.#hash = hash;
    this.#ahead = ahead;
    this.#options = options;
    this.#openOptions = options.ignoresMissing ? { skips: 'missing' } : {};
  }

  async checkAll(entries: Iterable<Entry>, isSealed: boolean): Promise<void> {
    for (const { item, digest } of this.#ahead.over(entries, (entry) => this.#fileOf(entry))) {
      const pending = this.#check(item, isSealed, digest !== undefined);
      if (pending) await pending;
    }
  }

  /** The file that `#check` will open for this entry, as long as the root stays the same. */
  #fileOf({ kind = 'file', name, digest }: Entry): Wanted | undefined {
    if (kind !== 'file') return undefined;
    if (!this.#tree || !name.startsWith(this.#tree.root)) return { name, digest, isInTree: false };
    return this.#tree.present.get(name)?.kind === 'file'
      ? { name, digest, isInTree: true }
      : undefined;
  }

  /**
   * `isVerified` says that the file is already known to match. A short file is handled synchronously.
   * For any other, this returns a promise.
   */
  #check(entry: Entry, isSealed: boolean, isVerified: boolean): Promise<void> | void {
    const { kind = 'file', name } = entry;
    if (kind === 'root') return this.#startTree(name);
    if (this.#tree && name.startsWith(this.#tree.root))
      return this.#checkIn(this.#tree, entry, kind, isVerified);
    if (kind !== 'file') return this.#fail(name, 'unreadable', 'no root in the list holds it');
    if (isVerified) return this.report(name, 'good');
    // A seal covers a name's exact bytes, so a sealed name is never rewritten.
    return this.#checkFile(isSealed ? entry : withSlashes(entry), this.#openOptions);
  }

  /** Ends the current root. Any file in it that no entry named is reported as added. */
  endTree(): void {
    for (const [name, { kind, isListed }] of this.#tree?.present ?? []) {
      if (isListed) continue;
      const holdsList = kind === 'file' && isSameFile(name, this.#list);
      if (!holdsList) this.report(name, 'added');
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

  /** Standard input does not show which name was opened, and a link may have led to any file. */
  #isOwnName(name: string): boolean {
    return name === this.#tree?.listName || (this.#list !== 0 && isSameName(name, this.#list));
  }

  report(name: string, verdict: Verdict): void {
    const { shows } = this.#options;
    this.counts[verdict]++;
    if (shows === 'all' || (shows === 'failures' && verdict !== 'good')) {
      print(formatVerdict(name, VERDICTS[verdict]));
    }
  }

  #startTree(root: string): void {
    this.endTree();
    this.#tree = { root, present: new Map() };
    for (const found of walk(root)) {
      if (found.kind !== 'unreadable') {
        this.#tree.present.set(found.name, { kind: found.kind, isListed: false });
        continue;
      }
      const isMissing = (found.error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!isMissing || !this.#options.ignoresMissing) {
        this.#fail(found.name, 'unreadable', causeOf(found.error));
      }
    }
  }

  /** Only what the walk has found is opened, so no link is followed. */
  #checkIn(
    tree: Tree,
    entry: Entry,
    kind: Exclude<Kind, 'root'>,
    isVerified: boolean,
  ): Promise<void> | void {
    const { name, digest } = entry;
    if (kind === 'list') {
      tree.listName = name;
      return;
    }
    const found = tree.present.get(name);
    if (found === undefined) {
      const cause = (): string => `no such file or directory${hintFor(name)}`;
      if (!this.#options.ignoresMissing) this.#fail(name, 'unreadable', cause());
      // The same name in its other Unicode form may be reported as added.
      else if (hasUnicodeVariant(name)) warn(`${name}: ${cause()}`);
      return;
    }
    found.isListed = true;
    if (found.kind !== kind) {
      return this.#fail(name, 'mismatch', `it was ${KINDS[kind]}, and is ${KINDS[found.kind]}`);
    }
    if (isVerified) return this.report(name, 'good');
    if (kind === 'file') return this.#checkFile(entry, { isInTree: true });
    this.#reportResult(name, kind === 'special' || verifyLink(this.#hash, name, digest));
  }

  #checkFile({ name, digest }: Entry, openOptions: OpenOptions): Promise<void> | void {
    const take = (isGood: Awaited<typeof outcome>): void => {
      if (isGood === false && openOptions.isInTree && isSameFile(name, this.#list)) {
        warn(`${name}: it is the list, which cannot hold its own tag (write a list with >)`);
      }
      if (isGood !== SKIPPED) this.#reportResult(name, isGood);
    };
    const outcome = verifyFile(this.#hash, name, digest, openOptions);
    return outcome instanceof Promise ? outcome.then(take) : take(outcome);
  }

  #reportResult(name: string, isGood: boolean | undefined): void {
    this.report(name, isGood === undefined ? 'unreadable' : isGood ? 'good' : 'mismatch');
  }

  #fail(name: string, verdict: Verdict, cause: string): void {
    warn(`${name}: ${cause}`);
    this.report(name, verdict);
  }
}
