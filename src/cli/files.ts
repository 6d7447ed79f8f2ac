// Reads the files that the command is given.
import { closeSync, existsSync, fstatSync, openSync, read, readSync, type Stats } from 'node:fs';
import { promisify } from 'node:util';
import { CHANGED, hasChanged } from '../streams/file-change.js';
import { CHUNK_SIZE, fileChunks, type Read } from '../streams/read-ahead.js';
import { toBytes } from './output.js';

export const STANDARD_INPUT = '-';

/** For pipes and short files, where a trip to another thread costs more than it saves. */
function readNow(file: number, target: Uint8Array): number | Promise<number> {
  try {
    return readSync(file, target);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EOF') return 0; // A closed pipe on Windows.
    if (code !== 'EAGAIN') throw error;
    // Another process has made the pipe non-blocking.
    return new Promise((resolve) => setTimeout(resolve, 1)).then(() => readNow(file, target));
  }
}

export class Input {
  /** Known for a regular file. */
  readonly size: number | undefined;
  readonly #named: boolean;
  readonly #file: number;
  readonly #stats: Stats;

  constructor(name: string) {
    this.#named = name !== STANDARD_INPUT;
    this.#file = this.#named ? openSync(toBytes(name), 'r') : 0;
    try {
      this.#stats = fstatSync(this.#file);
      this.size = this.#stats.isFile() ? this.#stats.size : undefined;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    const [file, size] = [this.#file, this.size];
    const readInto: Read =
      size !== undefined && size >= CHUNK_SIZE
        ? async (target, position) =>
            (await promisify(read)(file, target, 0, target.length, position)).bytesRead
        : (target) => readNow(file, target);
    // Standard input need not stand at its start.
    yield* fileChunks(readInto, this.#named ? size : undefined);
    if (size !== undefined && hasChanged(this.#stats, fstatSync(file)))
      throw new Error(`it ${CHANGED}`);
  }

  /** On Linux, a URL of this very file, whatever bytes its name has. */
  url(): URL | undefined {
    if (!this.#named || process.platform !== 'linux') return undefined;
    const url = new URL(`file:///proc/self/fd/${this.#file}`);
    return existsSync(url) ? url : undefined;
  }

  close(): void {
    if (this.#named) closeSync(this.#file);
  }
}

export async function* chunksOf(name: string): AsyncGenerator<Uint8Array> {
  const input = new Input(name);
  try {
    yield* input.chunks();
  } finally {
    input.close();
  }
}
