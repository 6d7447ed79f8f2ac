// Serves the page, and stores uploads as signed streams. The key is a secret that both ends hold.
//
//   PUT /files/ID/INDEX   stores one chunk, with X-Header, X-Tag and X-Last
//   HEAD /files/ID        reports how much is stored
//   GET /files/ID         returns the stream, or a Range of it
import {
  closeSync,
  constants,
  createReadStream,
  openSync,
  readSync,
  statSync,
  writeSync,
} from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fromHex } from 'brwhash';
import { type Chunks, chunks } from 'brwhash/chunks';
import { CHUNK_SIZE, positionOf } from './layout.js';

export interface Site {
  readonly key: Uint8Array;
  /** Where uploads are stored. */
  readonly folder: string;
  readonly html: string;
  readonly script: string;
}

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  if (!(Number(request.headers['content-length']) <= CHUNK_SIZE)) {
    throw new Refusal(413, `a chunk must give its length, of up to ${CHUNK_SIZE} bytes`);
  }
  return Buffer.concat(await request.toArray());
}

/** The chunk's bytes as stored in the signed stream. The first chunk includes the header. */
function verifiedRecord(
  stream: Chunks,
  index: number,
  chunk: Buffer,
  request: IncomingMessage,
): Buffer {
  const tag = String(request.headers['x-tag']);
  if (!stream.verify(index, chunk, request.headers['x-last'] === 'true', tag)) {
    throw new Refusal(403, `chunk ${index} is not authentic`);
  }
  return Buffer.concat([...(index === 0 ? [stream.header] : []), chunk, fromHex(tag)]);
}

/** Synchronous, so that no other request can run between the checks and the write. */
function store(path: string, header: Uint8Array, index: number, record: Buffer): void {
  const position = index === 0 ? 0 : positionOf(index);
  const size = sizeOf(path);
  if (position > size) throw new Refusal(409, `chunk ${index} has come too early`);
  const file = openSync(path, constants.O_RDWR | constants.O_CREAT);
  try {
    const stored = Buffer.alloc(header.length);
    if (readSync(file, stored) === header.length && !stored.equals(header)) {
      throw new Refusal(409, 'this file was begun under another header');
    }
    if (writeSync(file, record, 0, record.length, position) < record.length) {
      throw new Refusal(507, 'the disk is full');
    }
  } finally {
    closeSync(file);
  }
}

function streamOf(key: Uint8Array, id: string, request: IncomingMessage): Chunks {
  try {
    const header = fromHex(String(request.headers['x-header']));
    return chunks(key, { context: id, header, chunkSize: CHUNK_SIZE });
  } catch {
    throw new Refusal(400, 'X-Header is missing or malformed');
  }
}

async function receive(
  site: Site,
  id: string,
  index: number,
  request: IncomingMessage,
): Promise<void> {
  const chunk = await bodyOf(request);
  const stream = streamOf(site.key, id, request);
  try {
    store(
      join(site.folder, id),
      stream.header,
      index,
      verifiedRecord(stream, index, chunk, request),
    );
  } finally {
    stream.destroy();
  }
}

/** This needs no key, so any static server could do it. */
async function send(
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const size = sizeOf(path);
  if (size === 0) throw new Refusal(404, 'there is no such file');
  const range = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? '');
  const [start, end] = range
    ? [Number(range[1]), Math.min(Number(range[2]), size - 1)]
    : [0, size - 1];
  if (start > end) throw new Refusal(416, 'the range is outside the file');
  response.writeHead(range ? 206 : 200, {
    'Content-Type': 'application/octet-stream',
    'Content-Length': end - start + 1,
    'Cache-Control': 'no-store',
    ...(range && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(path, { start, end }), response);
}

function reply(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

async function route(
  site: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method, url = '' } = request;
  const reads = method === 'GET' || method === 'HEAD';
  if (reads && url === '/') return reply(response, 200, 'text/html', site.html);
  if (reads && url === '/page.js') return reply(response, 200, 'text/javascript', site.script);
  const [, id, index] = /^\/files\/([0-9a-f]{64})(?:\/(\d{1,9}))?$/.exec(url) ?? [];
  if (reads && id && !index) return send(join(site.folder, id), request, response);
  if (method !== 'PUT' || !index) throw new Refusal(404, 'not found');
  await receive(site, id, Number(index), request);
  response.writeHead(204).end();
}

export function exampleServer(site: Site): Server {
  return createServer((request, response) => {
    route(site, request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else if (error instanceof Refusal) reply(response, error.status, 'text/plain', error.message);
      else reply(response, 500, 'text/plain', 'the server failed');
    });
  });
}
