// brwhash --check LIST…
import type { VerifyingPreparedKey } from 'brwhash';
import { Backlog, type NumberedEntry } from './backlog.js';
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

function find(
  entries: Iterable<NumberedEntry>,
  accepts: (name: string) => boolean,
): NumberedEntry | undefined {
  for (const entry of entries) if (accepts(entry.name)) return entry;
  return undefined;
}

/** Goes through one check list, and gives each file's verdict. */
class ListCheck {
  readonly #checker: Checker;
  readonly #list: string;
  readonly #counts = { good: 0, malformed: 0, unreadable: 0, mismatch: 0, unsealed: 0 };
  /** Under a key, no file is opened until its entry's seal has been read. */
  #waiting = new Backlog();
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
        const pending = line.text.startsWith('#') ? this.#takeSeal(line) : this.#takeEntry(line);
        if (pending) await pending;
      }
      await this.#checkUnsealed(this.#waiting.length);
    } catch (error) {
      if (error instanceof Failure) throw error;
      warn(`${this.#list}: ${causeOf(error)}`);
      return false;
    } finally {
      this.#waiting.close();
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

  #takeEntry({ text, number }: Line): Promise<void> | undefined {
    const entry = parseEntry(text, this.#checker.keyed.hash);
    if (typeof entry === 'string') {
      this.#malformed(number, entry);
    } else if (entry.name === STANDARD_INPUT && this.#list === STANDARD_INPUT) {
      this.#malformed(number, 'standard input holds the list, so it cannot be checked too');
    } else if (this.#checker.keyed.sealKey === undefined) {
      return this.#checkFiles([entry]);
    } else {
      this.#waiting.push({ digest: entry.digest, name: entry.name, number });
    }
    return undefined;
  }

  async #takeSeal({ text, number }: Line): Promise<void> {
    const seal = parseSeal(text);
    const waiting = this.#waiting;
    const problem = typeof seal === 'string' ? seal : this.#problemWith(seal);
    if (problem === undefined) {
      const first = waiting.length - (seal as Seal).count;
      await this.#checkUnsealed(first);
      await this.#checkFiles(waiting.range(first, waiting.length));
    } else {
      if (typeof seal === 'string') this.#malformed(number, problem);
      else this.#complain(number, problem);
      this.#refuse(waiting.length);
    }
    this.#waiting = new Backlog();
    waiting.close();
  }

  #problemWith(seal: Seal): string | undefined {
    const { length } = this.#waiting;
    if (length < seal.count) {
      return `the seal covers ${seal.count} files, but the list has ${length} before it`;
    }
    const covered = () => this.#waiting.range(length - seal.count, length);
    const sealer = new Sealer(this.#checker.keyed.sealKey as VerifyingPreparedKey);
    for (const entry of covered()) sealer.add(entry);
    if (sealer.matches(seal)) return undefined;
    const spaced = find(covered(), (name) => /[ \t]$/.test(name));
    const hint = spaced ? ` (the name on line ${spaced.number} ends in white space)` : '';
    return `the seal does not match: the list was changed, or has another key or algorithm${hint}`;
  }

  /** For the first `count` entries that wait. */
  async #checkUnsealed(count: number): Promise<void> {
    const entries = () => this.#waiting.range(0, count);
    if (this.#checker.unsealed) {
      await this.#checkFiles(entries());
    } else if (count > 0) {
      const hint = find(entries(), holdsSeal)
        ? 'the lines end in CR alone: save the list with LF or CRLF'
        : 'if the list never had one, give --unsealed';
      const [first] = entries();
      this.#complain(first.number, `no seal covers this entry (${hint})`);
      this.#refuse(count);
    }
  }

  async #checkFiles(entries: Iterable<Entry>): Promise<void> {
    for (const { name, digest } of entries) {
      const outcome = verifyFile(this.#checker.keyed.hash, name, digest);
      const isGood = outcome instanceof Promise ? await outcome : outcome;
      this.#judge(name, isGood === undefined ? 'unreadable' : isGood ? 'good' : 'mismatch');
    }
  }

  #refuse(count: number): void {
    for (const { name } of this.#waiting.range(0, count)) this.#judge(name, 'unsealed');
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
