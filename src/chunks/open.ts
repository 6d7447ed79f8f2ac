// Random access to a signed stream.
import { DISPOSE } from '../dispose.js';
import type { Bytes } from '../index.js';
import { checkWebStreams, checkWithin, copyOf, readKeyMaterial } from './arguments.js';
import { HEADER_LENGTH, notAuthentic, StreamKey, TAG_LENGTH } from './format.js';
import { openStorage, type StreamStorage } from './storage.js';
import type { Piece } from './transform.js';
import type { SignedFile, StreamOptions, VerifiedFile } from './types.js';

const NAME = 'openSigned';
/** About how many bytes to read at once. It is large because each read may be a network request. */
const READ_SIZE = 1_048_576;

/** The chunks of a stream whose header has been read. */
class Records {
  readonly #storage: StreamStorage;
  readonly #key: StreamKey;
  readonly #length: number;
  readonly #last: number;

  constructor(storage: StreamStorage, key: StreamKey) {
    this.#storage = storage;
    this.#key = key;
    this.#length = key.chunkSize + TAG_LENGTH;
    this.#last = Math.ceil((storage.size - HEADER_LENGTH) / this.#length) - 1;
  }

  /** Only the last chunk's tag shows that the stream has not been cut. */
  async verifiedSize(): Promise<number> {
    const [chunk] = await this.#read(this.#last, this.#last + 1);
    if (chunk === undefined) throw notAuthentic(NAME);
    return this.#last * this.#key.chunkSize + chunk.length;
  }

  async *range(start: number, end: number): AsyncGenerator<Piece, undefined> {
    const { chunkSize } = this.#key;
    const stop = Math.ceil(end / chunkSize);
    for (let at = start; at < end; ) {
      const first = Math.floor(at / chunkSize);
      const next = Math.min(first + Math.ceil(READ_SIZE / chunkSize), stop);
      for (const chunk of await this.#read(first, next)) {
        if (chunk === undefined) throw notAuthentic(NAME);
        const [from, count] = [at % chunkSize, Math.min(chunkSize - (at % chunkSize), end - at)];
        at += count;
        yield count === chunk.length ? chunk : chunk.slice(from, from + count);
      }
    }
  }

  /** The chunks from `first` up to `next`, exclusive. One that is not authentic is undefined. */
  #read(first: number, next: number): Promise<(Piece | undefined)[]> {
    const length = this.#length;
    const end = Math.min(HEADER_LENGTH + next * length, this.#storage.size);
    return this.#storage.read(HEADER_LENGTH + first * length, end, (bytes) =>
      Array.from({ length: next - first }, (_, i) => {
        const record = bytes.subarray(i * length, (i + 1) * length);
        return this.#key.open(first + i, record, first + i === this.#last);
      }),
    );
  }
}

function streamOf(pieces: AsyncGenerator<Piece, undefined>): ReadableStream<Piece> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    },
    { highWaterMark: 0 },
  );
}

async function open(storage: StreamStorage, key: StreamKey): Promise<VerifiedFile> {
  const records = new Records(storage, key);
  const size = await records.verifiedSize();
  const destroy = (): void => key.destroy();
  return Object.freeze({
    size,
    read(start = 0, end = size) {
      checkWithin(`${NAME}.read`, 'start', start, 0, size);
      checkWithin(`${NAME}.read`, 'end', end, start, size);
      return streamOf(records.range(start, end));
    },
    destroy,
    [DISPOSE]: destroy,
  });
}

/**
 * Opens a signed stream for random access. It verifies the last chunk, which proves the size, or
 * rejects with a `VerificationError`.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { openSigned, signStream } from 'brwhash/chunks';
 *
 * const [key, context] = [mac.generateKey(), 'digits, version 1'];
 * const signed = new Blob(['0123456789']).stream().pipeThrough(signStream(key, { context }));
 * const file = await openSigned(key, await new Response(signed).blob(), { context });
 * console.log((await new Response(file.read(2, 5)).text()) === '234'); // true
 * ```
 */
export async function openSigned(
  key: Bytes,
  file: SignedFile,
  options: StreamOptions = {},
): Promise<VerifiedFile> {
  checkWebStreams(NAME);
  const material = copyOf(readKeyMaterial(NAME, key, options));
  let streamKey: StreamKey | undefined;
  try {
    const storage = await openStorage(file);
    if (storage.size < HEADER_LENGTH + TAG_LENGTH) throw notAuthentic(NAME);
    // Copy the header, so that the chunk size and the key come from the same bytes.
    streamKey = await storage.read(
      0,
      HEADER_LENGTH,
      (header) => new StreamKey(NAME, material, header.slice()),
    );
    return await open(storage, streamKey);
  } catch (error) {
    streamKey?.destroy();
    throw error;
  } finally {
    material.key.fill(0);
  }
}
