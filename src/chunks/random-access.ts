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
    const [chunk] = this.#last < 0 ? [] : await this.#read(this.#last, this.#last + 1);
    if (chunk === undefined) throw notAuthentic(this.#caller);
    chunk.fill(0);
    return this.#last * this.#key.chunkSize + chunk.length;
  }

  /** Wipes whatever it has opened and does not yield. */
  async *range(start: number, end: number): AsyncGenerator<Piece, undefined> {
    const { chunkSize } = this.#key;
    const stop = Math.ceil(end / chunkSize);
    for (let at = start; at < end; ) {
      const first = Math.floor(at / chunkSize);
      const chunks = await this.#read(
        first,
        Math.min(first + Math.ceil(READ_SIZE / chunkSize), stop),
      );
      try {
        while (chunks.length > 0) {
          const chunk = chunks.shift();
          if (chunk === undefined) throw notAuthentic(this.#caller);
          const [from, count] = [at % chunkSize, Math.min(chunkSize - (at % chunkSize), end - at)];
          at += count;
          yield count === chunk.length ? chunk : keepOnly(chunk, from, from + count);
        }
      } finally {
        for (const chunk of chunks) chunk?.fill(0);
      }
    }
  }

  /** The chunks from `first` up to `next`, exclusive. One that is not authentic is undefined. */
  #read(first: number, next: number): Promise<(Piece | undefined)[]> {
    const length = this.#length;
    const end = Math.min(this.#offset + next * length, this.#storage.size);
    return this.#storage.read(this.#offset + first * length, end, (bytes) =>
      Array.from({ length: next - first }, (_, i) => {
        const record = bytes.subarray(i * length, (i + 1) * length);
        return this.#key.open(first + i, record, first + i === this.#last, newPiece);
      }),
    );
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
        // Not awaited, since it comes after a read that is under way, and that may never end.
        void pieces.return(undefined);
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
    // Copy the header, so that the chunk size and the key come from the same bytes.
    const header = await storage.read(0, Math.min(format.headerLength, storage.size), (bytes) =>
      bytes.slice(),
    );
    key = resumeStream(caller, format, material, header);
    return await fileOf(caller, new Records(caller, storage, key, header.length), key);
  } catch (error) {
    key?.destroy();
    throw error;
  } finally {
    wipeKeys(material);
  }
}
