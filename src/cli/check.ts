// brwhash --check LIST…
import { matches } from '../api/digest.js';
import type { Facts } from '../types.js';
import { STANDARD_INPUT } from './files.js';
import type { Keyed } from './key.js';
import { type Line, linesOf } from './lines.js';
import { formatVerdict, parseEntry } from './list-format.js';
import { ClosedPipe, causeOf, Failure, print, warn } from './output.js';
import { hashFile } from './sum.js';

export interface Checker {
  readonly algorithm: Facts;
  readonly keyed: Keyed;
  /** Which verdicts to print. */
  readonly shows: 'all' | 'failures' | 'none';
}

type Outcome = 'good' | 'malformed' | 'unreadable' | 'mismatch';

/** For one and for several, in the words of coreutils. */
const SUMMARIES = {
  malformed: ['line is improperly formatted', 'lines are improperly formatted'],
  unreadable: ['listed file could not be read', 'listed files could not be read'],
  mismatch: ['computed checksum did NOT match', 'computed checksums did NOT match'],
};

async function checkLine(checker: Checker, list: string, line: Line): Promise<Outcome> {
  const { algorithm, keyed, shows } = checker;
  let entry = parseEntry(line.text, algorithm);
  if (typeof entry !== 'string' && entry.name === STANDARD_INPUT && list === STANDARD_INPUT) {
    entry = 'standard input holds the list, so it cannot be checked too';
  }
  if (typeof entry === 'string') {
    warn(`${list}: line ${line.number}: ${entry}`);
    return 'malformed';
  }

  const digest = await hashFile(keyed, entry.name);
  if (digest && matches(digest, entry.digest, 'hex')) {
    if (shows === 'all') await print(formatVerdict(entry.name, 'OK'));
    return 'good';
  }
  if (shows !== 'none') {
    await print(formatVerdict(entry.name, digest ? 'FAILED' : 'FAILED open or read'));
  }
  return digest ? 'mismatch' : 'unreadable';
}

async function checkList(checker: Checker, list: string): Promise<boolean> {
  const counts = { good: 0, malformed: 0, unreadable: 0, mismatch: 0 };
  try {
    for await (const line of linesOf(list)) counts[await checkLine(checker, list, line)]++;
  } catch (error) {
    if (error instanceof Failure || error instanceof ClosedPipe) throw error;
    warn(`${list}: ${causeOf(error)}`);
    return false;
  }

  if (counts.good + counts.unreadable + counts.mismatch === 0) {
    warn(`${list}: the list has no entry to check`);
    return false;
  }
  for (const [outcome, words] of checker.shows === 'none' ? [] : Object.entries(SUMMARIES)) {
    const count = counts[outcome as Outcome];
    if (count > 0) warn(`WARNING: ${count} ${words[count === 1 ? 0 : 1]}`);
  }
  return counts.malformed + counts.unreadable + counts.mismatch === 0;
}

export async function check(checker: Checker, lists: readonly string[]): Promise<void> {
  // A check that a closed pipe cuts short has not passed.
  process.exitCode = 1;
  let good = true;
  for (const list of lists) good = (await checkList(checker, list)) && good;
  if (good) process.exitCode = 0;
}
