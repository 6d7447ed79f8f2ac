// Random access to a signed stream.
import { DISPOSE } from '../dispose.js';
import type { Bytes } from '../index.js';
import { checkWebStreams, checkWithin, copyOf, readKeying } from './arguments.js';
import { HEADER_LENGTH, notAuthentic, StreamKey, TAG_LENGTH } from './format.js';
import { type Stored, storedIn } from './stored.js';
import type { Piece } from './transform.js';
import type { SignedFile, StreamOptions, VerifiedFile } from './types.js';

const NAME = 'openSigned';
/** One read takes about so many bytes, since each may be a request over a network. */
const BATCH = 1_048_576;

/** The chunks of a stream whose header has been read. */
class Records {
  readonly #stored: Stored;
  readonly #key: StreamKey;
  readonly #length: number;
  readonly #last: number;

  constructor(stored: Stored, key: StreamKey) {
    this.#stored = stored;
    this.#key = key;
    this.#length = key.chunkSize + TAG_LENGTH;
    this.#last = Math.ceil((stored.size - HEADER_LENGTH) / this.#length) - 1;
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
      const next = Math.min(first + Math.ceil(BATCH / chunkSize), stop);
      for (const chunk of await this.#read(first, next)) {
        if (chunk === undefined) throw notAuthentic(NAME);
        const [from, count] = [at % chunkSize, Math.min(chunkSize - (at % chunkSize), end - at)];
        at += count;
        yield count === chunk.length ? chunk : chunk.slice(from, from + count);
      }
    }
  }

  /** The chunks from `first` to before `next`, with undefined for one that is not authentic. */
  #read(first: number, next: number): Promise<(Piece | undefined)[]> {
    const length = this.#length;
    const end = Math.min(HEADER_LENGTH + next * length, this.#stored.size);
    return this.#stored.read(HEADER_LENGTH + first * length, end, (bytes) =>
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

async function open(stored: Stored, key: StreamKey): Promise<VerifiedFile> {
  const records = new Records(stored, key);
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
  const keying = copyOf(readKeying(NAME, key, options));
  let own: StreamKey | undefined;
  try {
    const stored = await storedIn(file);
    if (stored.size < HEADER_LENGTH + TAG_LENGTH) throw notAuthentic(NAME);
    // From a copy, so that the chunk size and the key come from the same bytes.
    own = await stored.read(
      0,
      HEADER_LENGTH,
      (header) => new StreamKey(NAME, keying, header.slice()),
    );
    return await open(stored, own);
  } catch (error) {
    own?.destroy();
    throw error;
  } finally {
    keying.key.fill(0);
  }
}
