// brwhash --check LIST…
import type { VerifyingPreparedKey } from 'brwhash';
import { Backlog, type NumberedEntry } from './backlog.js';
import { STANDARD_INPUT } from './files.js';
import { Armour, foreignForm, loneDigest } from './foreign-lists.js';
import type { Keyed } from './key.js';
import { linesOf } from './lines.js';
import {
  checkDigest,
  containsNextLine,
  type Entry,
  MARK_START,
  parseEntry,
  parseMark,
} from './list-format.js';
import { causeOf, Failure, warn } from './output.js';
import { parseSeal, SEAL_START, type Seal, Sealer } from './seal.js';
import { EntryVerifier, type VerdictOptions } from './verdicts.js';

export interface CheckOptions extends VerdictOptions {
  readonly keyed: Keyed;
  /** Whether to check entries that no seal covers, and to allow several seals. */
  readonly unsealed: boolean;
}

/** After this many malformed lines and failed seals, the file must be junk or for another key. */
const MAX_BAD_LINES = 100;

/** Singular and plural. The first three have the wording of coreutils. */
const SUMMARIES = {
  malformed: ['line is improperly formatted', 'lines are improperly formatted'],
  unreadable: ['listed file could not be read', 'listed files could not be read'],
  mismatch: ['computed checksum did NOT match', 'computed checksums did NOT match'],
  added: ['file is not in the list', 'files are not in the list'],
  unsealed: ['listed file has no valid seal', 'listed files have no valid seal'],
};

/** Suggests how an editor may have damaged these entries. */
function hintFor(entries: Iterable<NumberedEntry>): string | undefined {
  for (const { name, number } of entries) {
    if (containsNextLine(name))
      return `line ${number} holds a CR: does the list mix its line ends?`;
    if (/[ \t]$/.test(name)) return `the name on line ${number} ends in white space`;
  }
  return undefined;
}

/** Reads one check list, and passes on the entries that its seals allow. */
class ListCheck {
  readonly #options: CheckOptions;
  readonly #list: string;
  readonly #verifier: EntryVerifier;
  /** Under a key, no file is opened until its entry's seal has been read. */
  #waiting = new Backlog();
  /** Without a key, entries gather here until the next message or read of the list. */
  readonly #due: Entry[] = [];
  /** The entries before a valid seal. It covers those from index `first` on. */
  #run: { readonly entries: Backlog; readonly first: number } | undefined;
  #hasSeal = false;
  #entries = 0;
  #malformedLines = 0;
  #badLines = 0;

  constructor(options: CheckOptions, list: string) {
    this.#options = options;
    this.#list = list;
    this.#verifier = new EntryVerifier(options.keyed, options, list);
  }

  async run(): Promise<boolean> {
    try {
      await this.#read();
    } catch (error) {
      if (error instanceof Failure) throw error;
      warn(`${this.#list}: ${causeOf(error)}`);
      return false;
    } finally {
      this.#waiting.close();
      this.#run?.entries.close();
    }
    if (this.#entries === 0) {
      warn(`${this.#list}: the list has no entry to check`);
      return false;
    }
    const { good, ...failures } = this.#verifier.counts;
    const faults = { ...failures, malformed: this.#malformedLines };
    for (const [fault, words] of Object.entries(SUMMARIES)) {
      const count = faults[fault as keyof typeof SUMMARIES];
      if (count > 0) this.#note(`WARNING: ${count} ${words[count === 1 ? 0 : 1]}`);
    }
    if (good === 0 && this.#options.ignoresMissing) {
      this.#note(`${this.#list}: no file was verified`);
      return false;
    }
    return this.#badLines === 0 && Object.values(failures).every((count) => count === 0);
  }

  async #read(): Promise<void> {
    const hasKey = this.#options.keyed.sealKey !== undefined;
    const isKept = (text: string): boolean => MARK_START.test(text) || SEAL_START.test(text);
    const armour = new Armour();
    for (const lines of linesOf(this.#list, isKept)) {
      try {
        for (const line of lines) {
          const text = armour.unwrap(line.text);
          if (text === undefined) continue;
          if (SEAL_START.test(text)) {
            if (hasKey) await this.#readSeal(text, line.number);
          } else {
            const pending = this.#readEntry(text, line.number);
            if (pending) await pending;
          }
        }
      } finally {
        await this.#checkDue();
      }
    }
    armour.end();
    await this.#checkRun();
    await this.#checkUnsealed(this.#waiting, this.#waiting.length);
    this.#verifier.endTree();
    if (armour.isSigned) {
      this.#note(
        `${this.#list}: its PGP signature was NOT checked (gpg --decrypt checks it, and prints what it covers)`,
      );
    }
  }

  #parse(text: string): Entry | string {
    const { hash } = this.#options.keyed;
    if (text.startsWith('#')) return parseMark(text, hash);
    const lone = loneDigest(text, this.#list, hash.name);
    return lone ? checkDigest(lone, hash) : parseEntry(text, hash);
  }

  #readEntry(text: string, number: number): Promise<void> | void {
    const entry = this.#parse(text);
    if (typeof entry === 'string') {
      const form = foreignForm(text);
      if (form !== undefined) throw new Error(form);
      return this.#checkDue().then(() => this.#malformed(number, entry));
    }
    if (entry.name === STANDARD_INPUT && this.#list === STANDARD_INPUT) {
      const problem = 'standard input holds the list, so it cannot be checked too';
      return this.#checkDue().then(() => this.#malformed(number, problem));
    }
    this.#entries++;
    if (this.#options.keyed.sealKey === undefined) this.#due.push(entry);
    else this.#waiting.push({ kind: entry.kind, digest: entry.digest, name: entry.name, number });
  }

  #checkDue(): Promise<void> {
    return this.#verifier.checkAll(this.#due.splice(0), false);
  }

  /** Unless several seals are allowed, the entries under a valid one wait for the end of the list. */
  async #readSeal(text: string, number: number): Promise<void> {
    if (this.#hasSeal && !this.#options.unsealed) {
      throw new Error(
        `line ${number}: the list has several seals, so a whole run may have been dropped from it (make it in one run, as with --files0-from, or give --unsealed)`,
      );
    }
    this.#hasSeal = true;
    const seal = parseSeal(text);
    const entries = this.#waiting;
    const problem = typeof seal === 'string' ? seal : this.#problemWith(seal);
    if (problem === undefined) {
      this.#run = { entries, first: entries.length - (seal as Seal).count };
    } else {
      if (typeof seal === 'string') this.#malformed(number, problem);
      else this.#reportBadLine(number, problem);
      this.#refuse(entries, entries.length);
      entries.close();
    }
    this.#waiting = new Backlog();
    if (this.#options.unsealed) await this.#checkRun();
  }

  async #checkRun(): Promise<void> {
    if (this.#run === undefined) return;
    const { entries, first } = this.#run;
    await this.#checkUnsealed(entries, first);
    await this.#checkAll(entries.range(first, entries.length), true);
    this.#run = undefined;
    entries.close();
  }

  #problemWith(seal: Seal): string | undefined {
    const { length } = this.#waiting;
    const covered = () => this.#waiting.range(Math.max(length - seal.count, 0), length);
    const hinted = (problem: string, hint = hintFor(covered())): string =>
      hint ? `${problem} (${hint})` : problem;
    if (length < seal.count) {
      return hinted(`the seal covers ${seal.count} entries, but the list has ${length} before it`);
    }
    const sealer = new Sealer(this.#options.keyed.sealKey as VerifyingPreparedKey);
    for (const entry of covered()) sealer.add(entry);
    if (sealer.matches(seal)) return undefined;
    return hinted('the seal does not match: the list was changed, or has another key or algorithm');
  }

  /** Handles the first `count` entries, which no seal covers. */
  async #checkUnsealed(backlog: Backlog, count: number): Promise<void> {
    const entries = () => backlog.range(0, count);
    if (this.#options.unsealed) {
      await this.#checkAll(entries(), false);
    } else if (count > 0) {
      const hint = hintFor(entries()) ?? 'if the list never had one, give --unsealed';
      const [first] = entries();
      this.#reportBadLine(first.number, `no seal covers this entry (${hint})`);
      this.#refuse(backlog, count);
    }
  }

  async #checkAll(entries: Iterable<Entry>, isSealed: boolean): Promise<void> {
    await this.#verifier.checkAll(entries, isSealed);
    this.#verifier.endTree();
  }

  #refuse(backlog: Backlog, count: number): void {
    for (const { name } of backlog.range(0, count)) this.#verifier.report(name, 'unsealed');
  }

  #note(message: string): void {
    if (this.#options.shows !== 'none') warn(message);
  }

  #malformed(number: number, problem: string): void {
    this.#malformedLines++;
    this.#reportBadLine(number, problem);
  }

  #reportBadLine(number: number, problem: string): void {
    warn(`${this.#list}: line ${number}: ${problem}`);
    if (++this.#badLines === MAX_BAD_LINES) {
      throw new Error(`giving up after ${MAX_BAD_LINES} bad lines`);
    }
  }
}

export async function check(options: CheckOptions, lists: readonly string[]): Promise<void> {
  // Set this first, so that a run that is cut short fails.
  process.exitCode = 1;
  let good = true;
  for (const list of lists) good = (await new ListCheck(options, list).run()) && good;
  if (good) process.exitCode = 0;
}
