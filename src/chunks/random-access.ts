// Random access to a signed or an encrypted stream.
import { DISPOSE } from '../dispose.js';
import { checkWebStreams, checkWithin, copyOf, wipeKeys } from './arguments.js';
import {
  type Format,
  type KeyMaterial,
  newPiece,
  notAuthentic,
  type Piece,
  resumeStream,
  SALT_LENGTH,
  type StreamKey,
  TAG_LENGTH,
} from './format.js';
import { openStorage, type StreamStorage } from './storage.js';
import type { VerifiedFile } from './types.js';

/** About how many bytes to read at once. It is large because each read may be a network request. */
const READ_SIZE = 1_048_576;

/** The chunks of a stream whose header has been read. */
class Records {
  readonly #caller: string;
  readonly #storage: StreamStorage;
  readonly #key: StreamKey;
  /** Where the first record starts. */
  readonly #offset: number;
  readonly #length: number;
  readonly #last: number;

  constructor(caller: string, storage: StreamStorage, key: StreamKey, offset: number) {
    this.#caller = caller;
    this.#storage = storage;
    this.#key = key;
    this.#offset = offset;
    this.#length = key.chunkSize + TAG_LENGTH;
    this.#last = Math.ceil((storage.size - offset) / this.#length) - 1;
  }

  /** Only the last chunk's tag shows that the stream has not been cut. */
  async verifiedSize(): Promise<number> {
    if (this.#last < 0) throw notAuthentic(this.#caller);
    const chunk = this.#open(this.#last, await this.#read(this.#last, this.#last + 1));
    chunk.fill(0);
    return this.#last * this.#key.chunkSize + chunk.length;
  }

  /** Opens each chunk only when it is wanted, and so holds no plaintext. */
  async *range(start: number, end: number): AsyncGenerator<Piece, undefined> {
    const { chunkSize } = this.#key;
    const stop = Math.ceil(end / chunkSize);
    for (let at = start; at < end; ) {
      const first = Math.floor(at / chunkSize);
      const next = Math.min(first + Math.ceil(READ_SIZE / chunkSize), stop);
      const records = await this.#read(first, next);
      for (let index = first; index < next; index++) {
        const chunk = this.#open(index, records.subarray((index - first) * this.#length));
        const [from, count] = [at % chunkSize, Math.min(chunkSize - (at % chunkSize), end - at)];
        at += count;
        yield count === chunk.length ? chunk : keepOnly(chunk, from, from + count);
      }
    }
  }

  /** The records from `first` up to `next`, exclusive. */
  #read(first: number, next: number): Promise<Uint8Array> {
    const end = Math.min(this.#offset + next * this.#length, this.#storage.size);
    return this.#storage.read(this.#offset + first * this.#length, end);
  }

  /** Opens the first of these records. */
  #open(index: number, records: Uint8Array): Piece {
    const record = records.subarray(0, this.#length);
    const chunk = this.#key.open(index, record, index === this.#last, newPiece);
    if (chunk === undefined) throw notAuthentic(this.#caller);
    return chunk;
  }
}

/** Copies a part of the chunk, and wipes the chunk. */
function keepOnly(chunk: Piece, start: number, end: number): Piece {
  const part = chunk.slice(start, end);
  chunk.fill(0);
  return part;
}

function streamOf(pieces: AsyncGenerator<Piece, undefined>): ReadableStream<Piece> {
  let isCancelled = false;
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await pieces.next();
        if (isCancelled) value?.fill(0);
        else if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel() {
        isCancelled = true;
      },
    },
    { highWaterMark: 0 },
  );
}

async function fileOf(caller: string, records: Records, key: StreamKey): Promise<VerifiedFile> {
  const size = await records.verifiedSize();
  const destroy = (): void => key.destroy();
  return Object.freeze({
    size,
    read(start = 0, end = size) {
      checkWithin(`${caller}.read`, 'start', start, 0, size);
      checkWithin(`${caller}.read`, 'end', end, start, size);
      return streamOf(records.range(start, end));
    },
    destroy,
    [DISPOSE]: destroy,
  });
}

export async function openFile(
  caller: string,
  format: Format,
  given: KeyMaterial,
  file: unknown,
): Promise<VerifiedFile> {
  checkWebStreams(caller);
  const material = copyOf(given);
  let key: StreamKey | undefined;
  try {
    const storage = await openStorage(caller, file);
    if (storage.size < SALT_LENGTH) throw notAuthentic(caller);
    const header = await storage.read(0, Math.min(format.headerLength, storage.size));
    key = resumeStream(caller, format, material, header);
    return await fileOf(caller, new Records(caller, storage, key, header.length), key);
  } catch (error) {
    key?.destroy();
    throw error;
  } finally {
    wipeKeys(material);
  }
}
