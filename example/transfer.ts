// The browser's side of an upload that can be resumed, and of a download that is verified.
import { sha256 } from 'brwhash';
import { chunks, openSigned } from 'brwhash/chunks';
import { CHUNK_SIZE, fullChunksIn, HEADER_LENGTH } from './layout.js';

export interface Job {
  readonly key: Uint8Array;
  readonly signal: AbortSignal;
  progress(step: string, done: number, total: number): void;
  /** Simulates the network, which may change a chunk in transit. */
  carry(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>;
}

async function request(job: Job, path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/files/${path}`, { ...init, signal: job.signal });
  if (!response.ok) throw new Error(`the server says that ${await response.text()}`);
  return response;
}

async function storedSize({ signal }: Job, id: string): Promise<number> {
  const response = await fetch(`/files/${id}`, { method: 'HEAD', signal });
  return response.ok ? Number(response.headers.get('Content-Length')) : 0;
}

async function readRange(
  job: Job,
  id: string,
  start: number,
  end: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await request(job, id, { headers: { Range: `bytes=${start}-${end - 1}` } });
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * An upload's name, which is also the context of its tags. A header must never be used for two
 * different contents. The name depends on the contents, so a changed file starts a new upload.
 */
export function idOf({ signal, progress }: Job, file: Blob): Promise<string> {
  const onProgress = (done: number): void => progress('Reading', done, file.size);
  return sha256.async(file, { output: 'hex', signal, onProgress });
}

/** Resumes from what the server already has. Returns the number of bytes that it skipped. */
export async function upload(job: Job, id: string, file: Blob): Promise<number> {
  const stored = await storedSize(job, id);
  const header = stored >= HEADER_LENGTH ? await readRange(job, id, 0, HEADER_LENGTH) : undefined;
  const stream = chunks(job.key, { context: id, chunkSize: CHUNK_SIZE, header });
  const headerText = Array.from(stream.header, (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
  const last = Math.max(0, Math.ceil(file.size / CHUNK_SIZE) - 1);
  const first = Math.min(fullChunksIn(stored), last);
  try {
    for (let index = first; index <= last; index++) {
      job.progress('Uploading', index * CHUNK_SIZE, file.size);
      const part = file.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE);
      const chunk = new Uint8Array(await part.arrayBuffer());
      const headers = {
        'X-Header': headerText,
        'X-Tag': stream.tag(index, chunk, index === last, 'hex'),
        'X-Last': `${index === last}`,
      };
      // Chromium sends a Blob several times as fast as an array.
      const body = new Blob([job.carry(chunk)]);
      await request(job, `${id}/${index}`, { method: 'PUT', headers, body });
    }
  } finally {
    stream.destroy();
  }
  return first * CHUNK_SIZE;
}

/** The server is not trusted: each chunk of each Range is verified here. */
export async function download(job: Job, id: string, start: number, end: number): Promise<Blob> {
  const size = await storedSize(job, id);
  if (size === 0) throw new Error('the server no longer has this file');
  async function read(from: number, to: number): Promise<Uint8Array> {
    const bytes = await readRange(job, id, from, to);
    return from < HEADER_LENGTH ? bytes : job.carry(bytes);
  }
  const file = await openSigned(job.key, { size, read }, { context: id });
  const parts: Blob[] = [];
  let done = 0;
  function write(chunk: Uint8Array<ArrayBuffer>): void {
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
