// Reading a signed stream, in pieces of 64 KiB. Each entry returns the number of bytes that it
// read.
import { hmacSha256 } from 'brwhash';
import { signStream, verifyStream } from 'brwhash/chunks';
import type { Bytes, Entry, Peer } from '../peer.js';
import { asBytes, oncePerMessage, type Task, warmUpCall } from './task.js';

export const CHUNK = 2 ** 16;
const TAG = 16;
/** The bytes needed for a chunk's index and its last-chunk flag. */
const PLACE = 9;

export function streamOf(bytes: Bytes): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, at + CHUNK));
      else controller.close();
      at += CHUNK;
    },
  });
}

/** Reads a stream to its end. */
export async function lengthOf(stream: ReadableStream<Bytes>): Promise<number> {
  const reader = stream.getReader();
  for (let count = 0; ; ) {
    const { value } = await reader.read();
    if (value === undefined) return count;
    count += value.length;
  }
}

type Transform = TransformStream<Bytes, Bytes>;

function reading(
  algorithm: string,
  call: string,
  write: (key: Bytes, message: Bytes) => Bytes | Promise<Bytes>,
  read: (key: Bytes) => Transform | Promise<Transform>,
): Entry {
  return {
    algorithm,
    call,
    reference: (_, message) => asBytes(message.length),
    start(key) {
      const inputOf = oncePerMessage((message) => write(key, message));
      return async (message) => {
        const [input, transform] = [await inputOf(message), await read(key)];
        return asBytes(await lengthOf(streamOf(input).pipeThrough(transform)));
      };
    },
  };
}

async function signed(key: Bytes, message: Bytes): Promise<Bytes> {
  const stream = streamOf(message).pipeThrough(signStream(key));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Writes the index and the flag after the chunk in `target`, and returns a view of all three. */
function placed(target: Bytes, length: number, index: number, isLast: boolean): Bytes {
  const view = new DataView(target.buffer, target.byteOffset + length);
  view.setBigUint64(0, BigInt(index), true);
  view.setUint8(8, isLast ? 1 : 0);
  return target.subarray(0, length + PLACE);
}

/** The chunks of a signed stream, with HMAC-SHA-256 truncated to 16 bytes and with no header. */
function signedByHmac(key: Bytes, message: Bytes): Bytes {
  const count = Math.ceil(message.length / CHUNK);
  const all = new Uint8Array(message.length + count * TAG);
  for (let i = 0; i < count; i++) {
    const chunk = message.subarray(i * CHUNK, (i + 1) * CHUNK);
    const record = all.subarray(i * (CHUNK + TAG));
    record.set(chunk);
    const tag = hmacSha256(key, placed(record, chunk.length, i, i === count - 1));
    record.set(tag.subarray(0, TAG), chunk.length);
  }
  return all;
}

type Hmac = (message: Bytes) => Uint8Array | Promise<ArrayBuffer>;

/** Copies each byte once, and hashes each chunk in one call. */
function verifierOn(hmac: Hmac): Transform {
  let [record, filled, index] = [new Uint8Array(CHUNK + TAG), 0, 0];
  async function release(output: TransformStreamDefaultController, isLast: boolean): Promise<void> {
    const length = filled - TAG;
    const tag = record.slice(length, filled);
    const expected = new Uint8Array(await hmac(placed(record, length, index++, isLast)));
    if (tag.reduce((all, byte, i) => all | (byte ^ expected[i]), 0)) throw new Error('forged');
    output.enqueue(record.subarray(0, length));
    [record, filled] = [new Uint8Array(CHUNK + TAG), 0];
  }
  return new TransformStream({
    async transform(piece, output) {
      for (let at = 0; at < piece.length; ) {
        if (filled === record.length) await release(output, false);
        const part = piece.subarray(at, at + record.length - filled);
        record.set(part, filled);
        [at, filled] = [at + part.length, filled + part.length];
      }
    },
    flush: (output) => release(output, true),
  });
}

export const onHmac = (name: string, start: (key: Bytes) => Hmac | Promise<Hmac>): Entry =>
  reading('hmacSha256', `the same format on ${name}`, signedByHmac, async (key) =>
    verifierOn(await start(key)),
  );

const copier = (): Transform =>
  new TransformStream({ transform: (piece, output) => output.enqueue(piece.slice()) });

export const streamTask = (hmac: Peer): Task => ({
  name: 'stream-verify',
  sizes: [2 ** 14, 2 ** 20, 2 ** 26],
  warmUp: warmUpCall,
  ours: reading('mac', 'verifyStream', signed, verifyStream),
  peers: [
    {
      library: 'the runtime',
      version: null,
      ...reading('mac', 'a TransformStream that only copies', (_, message) => message, copier),
    },
    hmac,
  ],
});
