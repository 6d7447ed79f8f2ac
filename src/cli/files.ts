// Reads the files that the command is given.
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  read,
  readSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { type Access, accessOf } from './access.js';
import { isAscii, pause, toBytes } from './output.js';
import { isSameFile } from './same-file.js';

export const STANDARD_INPUT = '-';

/** The name, or the descriptor that it stands for. */
export const fileOf = (name: string): string | 0 => (name === STANDARD_INPUT ? 0 : name);

/** Returns undefined if nothing has this name. Links are not followed. */
export function entryNamed(name: string): Stats | undefined {
  try {
    return lstatSync(toBytes(name), { throwIfNoEntry: false });
  } catch {
    return undefined; // No file can have this name.
  }
}

/** Short enough to be still in the CPU's cache when it is hashed. */
export const LONGEST_CHUNK = 2 ** 18;
/** Long enough to be worth reading on another thread. */
const CHUNK_AHEAD = 2 ** 20;
/** Files under /proc and /sys hold more than their size says. */
const SHORTEST_CHUNK = 2 ** 14;

/** Reused for short files. It is all zeros between them. */
const whole = new Uint8Array(2 ** 16);
/** In milliseconds. A file that was written this recently may still be being written. */
const RECENT = 2000;

/** Whether a read's error means the end of input. To ask for a retry, it pauses and returns false. */
function endsInput(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EOF') return true; // A closed pipe on Windows.
  if (code !== 'EAGAIN') throw error;
  pause();
  return false;
}

/** Returns the byte count, which is less than the buffer's length only at the end of the file. */
function fill(file: number, buffer: Uint8Array): number {
  let filled = 0;
  while (filled < buffer.length) {
    try {
      const count = readSync(file, buffer, filled, buffer.length - filled, null);
      if (count === 0) break;
      filled += count;
    } catch (error) {
      if (endsInput(error)) break;
    }
  }
  return filled;
}

/** What a walk found to be a file may since have become a link or a pipe. Windows has neither flag. */
const FOUND_FILE = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

let output: Stats | undefined;

/** Reads whatever is available and returns the byte count, which is 0 only at the end of the file. */
async function readSome(file: number, buffer: Uint8Array): Promise<number> {
  for (;;) {
    try {
      return (await promisify(read)(file, buffer, 0, buffer.length, null)).bytesRead;
    } catch (error) {
      if (endsInput(error)) return 0;
    }
  }
}

/**
 * Waking another thread takes longer than reading all that a pipe holds. Linux lets its owner open a pipe
 * again, for reads that never wait, and with no effect on other processes that share the descriptor.
 */
function reopenNonBlocking(pipe: number): number | undefined {
  if (process.platform !== 'linux') return undefined;
  try {
    return openSync(`/proc/self/fd/${pipe}`, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}

/** Returns undefined if a read would have to wait. */
function readReady(file: number | undefined, buffer: Uint8Array): number | undefined {
  try {
    return file === undefined ? undefined : readSync(file, buffer);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    return undefined;
  }
}

export class Input {
  /** Known for a regular file. */
  readonly size: number | undefined;
  readonly #path: string | Buffer | undefined;
  readonly #file: number;
  readonly #stats: Stats;

  constructor(name: string, isInTree = false) {
    this.#path = name === STANDARD_INPUT ? undefined : isAscii(name) ? name : toBytes(name);
    const flags = isInTree ? FOUND_FILE : constants.O_RDONLY;
    this.#file = this.#path === undefined ? 0 : openSync(this.#path, flags);
    try {
      this.#stats = fstatSync(this.#file);
      this.size = this.#stats.isFile() ? this.#stats.size : undefined;
      if (isInTree && this.size === undefined) throw new Error('it is no longer a file');
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Known for a regular file. */
  access(): Access | undefined {
    return this.size === undefined ? undefined : accessOf(this.#file);
  }

  /** Whether standard output goes to this file. */
  isOutput(): boolean {
    output ??= fstatSync(1);
    return this.#stats.ino === output.ino && isSameFile(this.#file, 1);
  }

  /**
   * Calls `use` if the file is short enough for a single read, so that it cannot change between reads.
   * For any other file, returns undefined and leaves its offset unchanged.
   */
  useWhole<T>(use: (bytes: Uint8Array) => T): T | undefined {
    const { size } = this;
    if (!size || size >= whole.length || this.#path === undefined) return undefined;
    const count = readSync(this.#file, whole, 0, whole.length, 0);
    try {
      if (count !== size) return undefined;
      if (Date.now() - this.#stats.mtimeMs < RECENT) this.#checkUnchanged();
      return use(new Uint8Array(whole.buffer, 0, count));
    } finally {
      whole.fill(0, 0, count);
    }
  }

  /** From the current offset to the end. Each chunk is valid only until the next is requested. */
  *chunks(): Generator<Uint8Array> {
    const wanted = Math.max((this.size ?? Infinity) + 1, SHORTEST_CHUNK);
    const buffer = new Uint8Array(Math.min(wanted, LONGEST_CHUNK));
    try {
      for (let count = buffer.length; count === buffer.length; ) {
        count = fill(this.#file, buffer);
        yield buffer.subarray(0, count);
      }
    } finally {
      buffer.fill(0); // The file may hold a key.
    }
    this.#checkUnchanged();
  }

  /** Like `chunks`, for a long regular file: another thread reads the next chunk in the meantime. */
  async *chunksAhead(): AsyncGenerator<Uint8Array> {
    const buffers = [new Uint8Array(CHUNK_AHEAD), new Uint8Array(CHUNK_AHEAD)];
    const start = (index: number) =>
      promisify(read)(this.#file, buffers[index % 2], 0, CHUNK_AHEAD, null);
    let reading = start(0);
    try {
      for (let index = 1; ; index++) {
        const { buffer, bytesRead } = await reading;
        if (bytesRead === 0) break;
        reading = start(index);
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await Promise.allSettled([reading]);
      for (const buffer of buffers) buffer.fill(0);
    }
    this.#checkUnchanged();
  }

  /**
   * Like `chunks`, but a pipe's bytes are passed on as they arrive, and awaited without blocking.
   * `beforeWaiting` runs before a read that may wait, since nothing can cancel that read.
   */
  async *pieces(beforeWaiting: () => Promise<void>): AsyncGenerator<Uint8Array> {
    if (this.size !== undefined) return yield* this.chunks();
    const buffer = new Uint8Array(LONGEST_CHUNK);
    const twin = this.#stats.isFIFO() ? reopenNonBlocking(this.#file) : undefined;
    try {
      for (;;) {
        let count = readReady(twin, buffer);
        if (count === undefined) await beforeWaiting();
        count ??= readReady(twin, buffer) ?? (await readSome(this.#file, buffer));
        if (count === 0) return;
        yield buffer.subarray(0, count);
      }
    } finally {
      if (twin !== undefined) closeSync(twin);
      buffer.fill(0);
    }
  }

  /** Growth counts as a change, because it looks the same as truncating and rewriting. */
  #checkUnchanged(): void {
    if (this.size === undefined) return;
    const { size, mtimeMs } = fstatSync(this.#file);
    if (size !== this.size || mtimeMs !== this.#stats.mtimeMs) {
      throw new Error('it changed while it was being read');
    }
  }

  /** Standard input has no URL, because its offset may not be at the start of its file. */
  url(): URL | undefined {
    if (this.#path === undefined) return undefined;
    try {
      // A URL cannot encode a Linux name that is not UTF-8, and would drop `link/..` from any name.
      const url = pathToFileURL(
        process.platform === 'linux'
          ? `/proc/self/fd/${this.#file}`
          : realpathSync.native(this.#path),
      );
      return existsSync(url) ? url : undefined;
    } catch {
      return undefined; // Some drives on Windows have no real paths.
    }
  }

  close(): void {
    if (this.#path !== undefined) closeSync(this.#file);
  }
}

export function* chunksOf(name: string): Generator<Uint8Array> {
  const input = new Input(name);
  try {
    yield* input.chunks();
  } finally {
    input.close();
  }
}
