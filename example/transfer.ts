// The browser's side of an upload that can be resumed, and of a download that is verified.
import { chunks, openEncrypted, openSigned, type VerifiedFile } from 'brwhash/chunks';
import { encryptionKey } from './ciphertext.js';
import type { Bytes, Job } from './job.js';
import { CHUNK_SIZE, dataSizeOf, fullChunksIn, HEADER_LENGTH, storedRanges } from './layout.js';
import { gone, putChunk, readRange, storedSize } from './requests.js';
import type { Snapshot } from './snapshot.js';

const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * Resumes from what the server already has. Returns the number of bytes that it skipped. `onPartial`
 * is called whenever the server has taken a chunk, and needs more.
 */
export async function upload(job: Job, file: Snapshot, onPartial: () => void): Promise<number> {
  const { id } = file;
  const stored = await storedSize(job, id);
  const header = stored >= HEADER_LENGTH ? await readRange(job, id, 0, HEADER_LENGTH) : undefined;
  const stream = chunks(job.key, { context: id, chunkSize: CHUNK_SIZE, header });
  const last = file.count - 1;
  const first = Math.min(fullChunksIn(stored), last);
  try {
    for (let index = first; index <= last; index++) {
      job.progress('Uploading', index * CHUNK_SIZE, file.size);
      const chunk = await file.chunk(index);
      const headers = {
        'X-Header': toHex(stream.header),
        'X-Tag': stream.tag(index, chunk, index === last, 'hex'),
        'X-Last': `${index === last}`,
      };
      await putChunk(job, `${id}/${index}`, headers, chunk);
      if (index < last) onPartial();
    }
  } finally {
    stream.destroy();
  }
  return first * CHUNK_SIZE;
}

export interface Stored {
  readonly id: string;
  /** For an encrypted upload, the context of its encryption. */
  readonly context?: string;
}

async function open(job: Job, { id, context }: Stored): Promise<VerifiedFile> {
  const size = await storedSize(job, id);
  if (size === 0) throw gone();
  async function read(start: number, end: number): Promise<Bytes> {
    const bytes = await readRange(job, id, start, end);
    return start < HEADER_LENGTH ? bytes : job.carry(bytes);
  }
  if (context === undefined) return openSigned(job.key, { size, read }, { context: id });

  // The ciphertext has tags of its own, so those that the server checked are skipped.
  async function readCiphertext(start: number, end: number): Promise<ArrayBuffer> {
    const parts = await Promise.all(storedRanges(start, end).map((range) => read(...range)));
    return new Blob(parts).arrayBuffer();
  }
  const ciphertext = { size: dataSizeOf(size), read: readCiphertext };
  return openEncrypted(encryptionKey(), ciphertext, { context });
}

/** The server is not trusted: each chunk of each Range is verified here. */
export async function download(
  job: Job,
  stored: Stored,
  start: number,
  end: number,
): Promise<Blob> {
  const file = await open(job, stored);
  const parts: Blob[] = [];
  let done = 0;
  function write(chunk: Bytes): void {
    parts.push(new Blob([chunk]));
    done += chunk.length;
    job.progress('Downloading', done, end - start);
  }
  try {
    await file.read(start, end).pipeTo(new WritableStream({ write }), { signal: job.signal });
  } finally {
    file.destroy();
  }
  return new Blob(parts);
}
