// The entries of a check list that are waiting for their seal. If there are many, they spill to a
// temporary file. The list itself cannot be read again, because it may be a pipe or may have changed.
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entry } from './list-format.js';

export interface NumberedEntry extends Entry {
  /** The line number. */
  readonly number: number;
}

/**
 * A block ends once its names and tags have this many characters. Most lists fit in the first block.
 * Later ones are short, so that their entries never outlive the garbage collector's young generation.
 */
const FIRST_BLOCK = 2 ** 20;
const BLOCK = 2 ** 15;

/** The file is unlinked at once, so nothing else can open it and it disappears with the process. */
function openTemporary(): number {
  const path = join(tmpdir(), `brwhash-${crypto.randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

export class Backlog {
  length = 0;
  #file: number | undefined;
  /** The size in bytes of each block in the file. */
  readonly #blockSizes: number[] = [];
  /** The entries that are still in memory. */
  #latest: NumberedEntry[] = [];
  #capacityLeft = FIRST_BLOCK;

  push(entry: NumberedEntry): void {
    this.length++;
    this.#latest.push(entry);
    this.#capacityLeft -= entry.name.length + entry.digest.length;
    if (this.#capacityLeft <= 0) this.#spill();
  }

  /** `end` is exclusive. */
  *range(start: number, end: number): Generator<NumberedEntry> {
    if (start === end) return;
    let index = 0;
    for (const block of this.#blocks()) {
      yield* block.slice(Math.max(start - index, 0), end - index);
      index += block.length;
      if (index >= end) return;
    }
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  *#blocks(): Generator<NumberedEntry[]> {
    let position = 0;
    for (const size of this.#blockSizes) {
      const bytes = Buffer.allocUnsafe(size);
      const count = readSync(this.#file as number, bytes, 0, size, position);
      position += size;
      yield JSON.parse(bytes.toString('latin1', 0, count));
    }
    yield this.#latest;
  }

  #spill(): void {
    const text = JSON.stringify(this.#latest);
    try {
      this.#file ??= openTemporary();
      writeFileSync(this.#file, text, 'latin1');
    } catch {
      // The disk is full or read-only, so the rest stays in memory.
      this.#capacityLeft = Infinity;
      return;
    }
    this.#blockSizes.push(text.length);
    this.#latest = [];
    this.#capacityLeft = BLOCK;
  }
}
