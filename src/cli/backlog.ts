// The entries of a check list that wait for their seal. A long run of them moves to a temporary file:
// the list itself cannot be read again, for it may be a pipe, or have been changed by then.
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entry } from './list-format.js';

export interface NumberedEntry extends Entry {
  /** Of its line. */
  readonly number: number;
}

/**
 * A block ends once its names and tags have this many characters. Most lists fit the first. The others
 * are short, so that their entries never outlive the garbage collector's young generation.
 */
const FIRST_BLOCK = 2 ** 20;
const BLOCK = 2 ** 15;

/** It has no name, so nothing else can open it and it ends with the process. */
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
  readonly #stored: number[] = [];
  /** The entries after those. */
  #latest: NumberedEntry[] = [];
  #room = FIRST_BLOCK;

  push(entry: NumberedEntry): void {
    this.length++;
    this.#latest.push(entry);
    this.#room -= entry.name.length + entry.digest.length;
    if (this.#room <= 0) this.#store();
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
    for (const size of this.#stored) {
      const bytes = Buffer.allocUnsafe(size);
      const count = readSync(this.#file as number, bytes, 0, size, position);
      position += size;
      yield JSON.parse(bytes.toString('latin1', 0, count));
    }
    yield this.#latest;
  }

  #store(): void {
    const text = JSON.stringify(this.#latest);
    try {
      this.#file ??= openTemporary();
      writeFileSync(this.#file, text, 'latin1');
    } catch {
      // The disk is full or read-only, so the rest stays in memory.
      this.#room = Infinity;
      return;
    }
    this.#stored.push(text.length);
    this.#latest = [];
    this.#room = BLOCK;
  }
}
