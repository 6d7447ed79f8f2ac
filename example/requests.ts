// The page's requests to the server, and what to say when one fails.
import { type Bytes, Failure, type Job } from './job.js';

function unreachable(): never {
  const cause = navigator.onLine ? 'the server cannot be reached' : 'you are offline';
  throw new Failure(`${cause}. Check your connection and the server, and then try again.`);
}

/** Resolves for a success, and for a 404. */
async function request(job: Job, path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/files/${path}`, { ...init, signal: job.signal }).catch(
    unreachable,
  );
  const { ok, status } = response;
  if (ok || status === 404) return response;
  if (status === 507) throw new Failure("the server's disk is full. Try again once it has room.");
  if (status >= 500 || status === 429) {
    throw new Failure(`the server is unavailable (status ${status}). Try again later.`);
  }
  const text = await response.text().catch(unreachable);
  throw new Error(text ? `the server says that ${text}` : `the server answered ${status}`);
}

export const gone = (): Error =>
  new Failure('the server no longer has this file. Upload it again.');

/** 0 if the server has no such file. */
export async function storedSize(job: Job, id: string): Promise<number> {
  const response = await request(job, id, { method: 'HEAD' });
  return response.ok ? Number(response.headers.get('Content-Length')) : 0;
}

export async function readRange(job: Job, id: string, start: number, end: number): Promise<Bytes> {
  const response = await request(job, id, { headers: { Range: `bytes=${start}-${end - 1}` } });
  if (!response.ok) throw gone();
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

export async function putChunk(
  job: Job,
  path: string,
  headers: HeadersInit,
  chunk: Bytes,
): Promise<void> {
  // Chromium sends a Blob several times as fast as an array.
  const body = new Blob([job.carry(chunk)]);
  const { ok } = await request(job, path, { method: 'PUT', headers, body });
  if (!ok) throw new Failure('the server takes no uploads at this address (status 404).');
}
