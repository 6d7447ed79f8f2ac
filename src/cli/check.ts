// brwhash --check LIST…
import type { VerifyingPreparedKey } from 'brwhash';
import { STANDARD_INPUT } from './files.js';
import { verifyFile } from './hash-file.js';
import type { Keyed } from './key.js';
import { type Line, linesOf } from './lines.js';
import { type Entry, formatVerdict, parseEntry } from './list-format.js';
import { causeOf, Failure, print, warn } from './output.js';
import { holdsSeal, parseSeal, SEAL_START, type Seal, Sealer } from './seal.js';

export interface Checker {
  readonly keyed: Keyed;
  /** Which verdicts to print. */
  readonly shows: 'all' | 'failures' | 'none';
  /** Entries that no seal claims to cover are checked all the same. */
  readonly unsealed: boolean;
}

/** Malformed lines and failed seals. A file with so many is junk, or is for another key. */
const MOST_BAD_LINES = 100;

/** For one and for several. The first three are in the words of coreutils. */
const SUMMARIES = {
  malformed: ['line is improperly formatted', 'lines are improperly formatted'],
  unreadable: ['listed file could not be read', 'listed files could not be read'],
  mismatch: ['computed checksum did NOT match', 'computed checksums did NOT match'],
  unsealed: ['listed file has no valid seal', 'listed files have no valid seal'],
};

type Fault = keyof typeof SUMMARIES;

const VERDICTS = {
  good: 'OK',
  unreadable: 'FAILED open or read',
  mismatch: 'FAILED',
  unsealed: 'FAILED no valid seal',
};

type NumberedEntry = Entry & Pick<Line, 'number'>;

/** Goes through one check list, and gives each file's verdict. */
class ListCheck {
  readonly #checker: Checker;
  readonly #list: string;
  readonly #counts = { good: 0, malformed: 0, unreadable: 0, mismatch: 0, unsealed: 0 };
  /** Under a key, no file is opened until its entry's seal has been read. */
  #waiting: NumberedEntry[] = [];
  #complaints = 0;

  constructor(checker: Checker, list: string) {
    this.#checker = checker;
    this.#list = list;
  }

  async run(): Promise<boolean> {
    const { keyed, shows } = this.#checker;
    const counts = this.#counts;
    try {
      for (const line of linesOf(this.#list, keyed.sealKey && SEAL_START)) {
        await (line.text.startsWith('#') ? this.#takeSeal(line) : this.#takeEntry(line));
      }
      await this.#checkUnsealed(this.#waiting);
    } catch (error) {
      if (error instanceof Failure) throw error;
      warn(`${this.#list}: ${causeOf(error)}`);
      return false;
    }

    const failures = counts.unreadable + counts.mismatch + counts.unsealed;
    if (counts.good + failures === 0) {
      warn(`${this.#list}: the list has no entry to check`);
      return false;
    }
    for (const [fault, words] of shows === 'none' ? [] : Object.entries(SUMMARIES)) {
      const count = counts[fault as Fault];
      if (count > 0) warn(`WARNING: ${count} ${words[count === 1 ? 0 : 1]}`);
    }
    return this.#complaints + failures === 0;
  }

  async #takeEntry({ text, number }: Line): Promise<void> {
    const entry = parseEntry(text, this.#checker.keyed.hash);
    if (typeof entry === 'string') {
      this.#malformed(number, entry);
    } else if (entry.name === STANDARD_INPUT && this.#list === STANDARD_INPUT) {
      this.#malformed(number, 'standard input holds the list, so it cannot be checked too');
    } else if (this.#checker.keyed.sealKey === undefined) {
      await this.#checkFile(entry);
    } else {
      this.#waiting.push({ ...entry, number });
    }
  }

  async #takeSeal({ text, number }: Line): Promise<void> {
    const seal = parseSeal(text);
    const entries = this.#waiting;
    this.#waiting = [];
    if (typeof seal === 'string') {
      this.#malformed(number, seal);
      return this.#refuse(entries);
    }
    const covered = entries.splice(-seal.count);
    const problem = this.#problemWith(seal, covered);
    if (problem === undefined) {
      await this.#checkUnsealed(entries);
      for (const entry of covered) await this.#checkFile(entry);
    } else {
      this.#complain(number, problem);
      this.#refuse(entries.concat(covered));
    }
  }

  #problemWith(seal: Seal, entries: readonly NumberedEntry[]): string | undefined {
    if (entries.length < seal.count) {
      return `the seal covers ${seal.count} files, but the list has ${entries.length} before it`;
    }
    const sealer = new Sealer(this.#checker.keyed.sealKey as VerifyingPreparedKey);
    for (const entry of entries) sealer.add(entry);
    if (sealer.matches(seal)) return undefined;
    const spaced = entries.find(({ name }) => /[ \t]$/.test(name));
    const hint = spaced ? ` (the name on line ${spaced.number} ends in white space)` : '';
    return `the seal does not match: the list was changed, or has another key or algorithm${hint}`;
  }

  async #checkUnsealed(entries: readonly NumberedEntry[]): Promise<void> {
    if (this.#checker.unsealed) {
      for (const entry of entries) await this.#checkFile(entry);
    } else if (entries.length > 0) {
      const hint = entries.some(({ name }) => holdsSeal(name))
        ? 'the lines end in CR alone: save the list with LF or CRLF'
        : 'if the list never had one, give --unsealed';
      this.#complain(entries[0].number, `no seal covers this entry (${hint})`);
      this.#refuse(entries);
    }
  }

  async #checkFile({ name, digest }: Entry): Promise<void> {
    const isGood = await verifyFile(this.#checker.keyed.hash, name, digest);
    this.#judge(name, isGood === undefined ? 'unreadable' : isGood ? 'good' : 'mismatch');
  }

  #refuse(entries: readonly Entry[]): void {
    for (const { name } of entries) this.#judge(name, 'unsealed');
  }

  #judge(name: string, outcome: keyof typeof VERDICTS): void {
    const { shows } = this.#checker;
    this.#counts[outcome]++;
    if (shows === 'all' || (shows === 'failures' && outcome !== 'good')) {
      print(formatVerdict(name, VERDICTS[outcome]));
    }
  }

  #malformed(number: number, problem: string): void {
    this.#counts.malformed++;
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
