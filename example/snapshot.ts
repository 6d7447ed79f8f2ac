// One version of a file. A browser does not always notice that a file has changed on the disk, and a
// header must never be used for two different contents. So each chunk is hashed at the start, and
// checked against that hash whenever it is read again.
import { sha256 } from 'brwhash';
import { type Bytes, Failure, type Job } from './job.js';
import { CHUNK_SIZE } from './layout.js';

export interface Snapshot {
  /** Depends on all of the contents. It names the upload, and is the context of its tags. */
  readonly id: string;
  readonly size: number;
  /** The number of chunks. An empty file has one. */
  readonly count: number;
  chunk(index: number): Promise<Bytes>;
}

/** In Firefox, only a FileReader tells that a file is gone. */
const bytesOf = (blob: Blob): Promise<ArrayBuffer> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });

/** In Firefox, `size` is from when the file was picked, and only its stream shows that it has grown. */
async function presentSize({ signal, progress }: Job, file: Blob): Promise<number> {
  let size = 0;
  function write(piece: Bytes): void {
    size += piece.length;
    progress('Checking', size, file.size);
  }
  await file.stream().pipeTo(new WritableStream({ write }), { signal });
  return size;
}

/** `name` and `advice` go into the message if the file cannot be read. */
export async function snapshotOf(
  job: Job,
  file: Blob,
  name: string,
  advice: string,
): Promise<Snapshot> {
  const failure = (cause: string): Error => new Failure(`${name} ${cause}. ${advice}`);
  const changed = (): Error => failure('has changed, or can no longer be read');

  async function read(index: number): Promise<[Bytes, digest: string]> {
    job.signal.throwIfAborted();
    const part = file.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE);
    const bytes = await bytesOf(part).catch((error: Error) => {
      throw error.name === 'NotFoundError' ? failure('was moved or deleted') : changed();
    });
    if (bytes.byteLength !== part.size) throw changed();
    return [new Uint8Array(bytes), await sha256.async(bytes, { output: 'hex' })];
  }

  const count = Math.max(1, Math.ceil(file.size / CHUNK_SIZE));
  const digests: string[] = [];
  for (let index = 0; index < count; index++) {
    job.progress('Reading', index * CHUNK_SIZE, file.size);
    digests.push((await read(index))[1]);
  }
  if ((await presentSize(job, file).catch(() => NaN)) !== file.size) throw changed();
  return {
    id: sha256(digests.join(''), 'hex'),
    size: file.size,
    count,
    async chunk(index) {
      const [bytes, digest] = await read(index);
      if (digest !== digests[index]) throw changed();
      return bytes;
    },
  };
}
