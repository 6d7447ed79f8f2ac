// brwhash --check LIST…
import type { VerifyingPreparedKey } from 'brwhash';
import { Backlog, type NumberedEntry } from './backlog.js';
import { STANDARD_INPUT } from './files.js';
import { Armour, foreignForm, loneDigest } from './foreign-lists.js';
import type { Keyed } from './key.js';
import { linesOf } from './lines.js';
import {
  checkDigest,
  type Entry,
  holdsLine,
  MARK_START,
  parseEntry,
  parseMark,
} from './list-format.js';
import { causeOf, Failure, warn } from './output.js';
import { parseSeal, SEAL_START, type Seal, Sealer } from './seal.js';
import { Judge, type Judging } from './verdicts.js';

export interface Checker extends Judging {
  readonly keyed: Keyed;
  /** Entries that no seal claims to cover are checked all the same, and there may be several seals. */
  readonly unsealed: boolean;
}

/** Malformed lines and failed seals. A file with so many is junk, or is for another key. */
const MOST_BAD_LINES = 100;

/** For one and for several. The first three are in the words of coreutils. */
const SUMMARIES = {
  malformed: ['line is improperly formatted', 'lines are improperly formatted'],
  unreadable: ['listed file could not be read', 'listed files could not be read'],
  mismatch: ['computed checksum did NOT match', 'computed checksums did NOT match'],
  added: ['file is not in the list', 'files are not in the list'],
  unsealed: ['listed file has no valid seal', 'listed files have no valid seal'],
};

/** What an editor may have done to these entries. */
function hintFor(entries: Iterable<NumberedEntry>): string | undefined {
  for (const { name, number } of entries) {
    if (holdsLine(name)) return `line ${number} holds a CR: does the list mix its line ends?`;
    if (/[ \t]$/.test(name)) return `the name on line ${number} ends in white space`;
  }
  return undefined;
}

/** Goes through one check list, and passes on the entries that its seals allow. */
class ListCheck {
  readonly #checker: Checker;
  readonly #list: string;
  readonly #judge: Judge;
  /** Under a key, no file is opened until its entry's seal has been read. */
  #waiting = new Backlog();
  /** The entries up to a good seal, of which it covers those from `first` on. */
  #run: { readonly entries: Backlog; readonly first: number } | undefined;
  #hasSeal = false;
  #entries = 0;
  #malformedLines = 0;
  #complaints = 0;

  constructor(checker: Checker, list: string) {
    this.#checker = checker;
    this.#list = list;
    this.#judge = new Judge(checker.keyed.hash, checker, list);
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
    const { good, ...failures } = this.#judge.counts;
    const faults = { ...failures, malformed: this.#malformedLines };
    for (const [fault, words] of Object.entries(SUMMARIES)) {
      const count = faults[fault as keyof typeof SUMMARIES];
      if (count > 0) this.#note(`WARNING: ${count} ${words[count === 1 ? 0 : 1]}`);
    }
    if (good === 0 && this.#checker.ignoresMissing) {
      this.#note(`${this.#list}: no file was verified`);
      return false;
    }
    return this.#complaints === 0 && Object.values(failures).every((count) => count === 0);
  }

  async #read(): Promise<void> {
    const hasKey = this.#checker.keyed.sealKey !== undefined;
    const isKept = (text: string): boolean => MARK_START.test(text) || SEAL_START.test(text);
    const armour = new Armour();
    for (const line of linesOf(this.#list, isKept)) {
      const text = armour.unwrap(line.text);
      if (text === undefined) continue;
      if (SEAL_START.test(text)) {
        if (hasKey) await this.#takeSeal(text, line.number);
      } else {
        const pending = this.#takeEntry(text, line.number);
        if (pending) await pending;
      }
    }
    armour.end();
    await this.#checkRun();
    await this.#checkUnsealed(this.#waiting, this.#waiting.length);
    this.#judge.leave();
    if (armour.isSigned) {
      this.#note(
        `${this.#list}: its PGP signature was NOT checked (gpg --decrypt checks it, and prints what it covers)`,
      );
    }
  }

  #parse(text: string): Entry | string {
    const { hash } = this.#checker.keyed;
    if (text.startsWith('#')) return parseMark(text, hash);
    const lone = loneDigest(text, this.#list, hash.name);
    return lone ? checkDigest(lone, hash) : parseEntry(text, hash);
  }

  #takeEntry(text: string, number: number): Promise<void> | void {
    const entry = this.#parse(text);
    if (typeof entry === 'string') {
      const form = foreignForm(text);
      if (form !== undefined) throw new Error(form);
      return this.#malformed(number, entry);
    }
    if (entry.name === STANDARD_INPUT && this.#list === STANDARD_INPUT) {
      return this.#malformed(number, 'standard input holds the list, so it cannot be checked too');
    }
    this.#entries++;
    if (this.#checker.keyed.sealKey === undefined) return this.#judge.check(entry, false);
    this.#waiting.push({ kind: entry.kind, digest: entry.digest, name: entry.name, number });
  }

  /** Unless there may be more seals, no verdict is given on a good one before the list has ended. */
  async #takeSeal(text: string, number: number): Promise<void> {
    if (this.#hasSeal && !this.#checker.unsealed) {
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
      else this.#complain(number, problem);
      this.#refuse(entries, entries.length);
      entries.close();
    }
    this.#waiting = new Backlog();
    if (this.#checker.unsealed) await this.#checkRun();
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
    const sealer = new Sealer(this.#checker.keyed.sealKey as VerifyingPreparedKey);
    for (const entry of covered()) sealer.add(entry);
    if (sealer.matches(seal)) return undefined;
    return hinted('the seal does not match: the list was changed, or has another key or algorithm');
  }

  /** For the first `count` of them. */
  async #checkUnsealed(backlog: Backlog, count: number): Promise<void> {
    const entries = () => backlog.range(0, count);
    if (this.#checker.unsealed) {
      await this.#checkAll(entries(), false);
    } else if (count > 0) {
      const hint = hintFor(entries()) ?? 'if the list never had one, give --unsealed';
      const [first] = entries();
      this.#complain(first.number, `no seal covers this entry (${hint})`);
      this.#refuse(backlog, count);
    }
  }

  async #checkAll(entries: Iterable<Entry>, isSealed: boolean): Promise<void> {
    for (const entry of entries) {
      const pending = this.#judge.check(entry, isSealed);
      if (pending) await pending;
    }
    this.#judge.leave();
  }

  #refuse(backlog: Backlog, count: number): void {
    for (const { name } of backlog.range(0, count)) this.#judge.give(name, 'unsealed');
  }

  #note(message: string): void {
    if (this.#checker.shows !== 'none') warn(message);
  }

  #malformed(number: number, problem: string): void {
    this.#malformedLines++;
    this.#complain(number, problem);
  }

  #complain(number: number, problem: string): void {
    warn(`${this.#list}: line ${number}: ${problem}`);
    if (++this.#complaints === MOST_BAD_LINES) {
      throw new Error(`giving up after ${MOST_BAD_LINES} bad lines`);
    }
  }
}

export async function check(checker: Checker, lists: readonly string[]): Promise<void> {
  // A run that is cut short has not passed.
  process.exitCode = 1;
  let good = true;
  for (const list of lists) good = (await new ListCheck(checker, list).run()) && good;
  if (good) process.exitCode = 0;
}
