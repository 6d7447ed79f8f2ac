// Signed streams, straight from docs/algorithms.md, and ways to run the package's own.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { mac } from 'brwhash';
import { hex, pattern, utf8 } from './bytes.js';

export function joined(pieces) {
  const all = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(piece, at);
    at += piece.length;
  }
  return all;
}

export function cutInto(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
}

const u32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const u64 = (value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);

export const headerFor = (size, seed = 1) =>
  joined([utf8('brwstrm1'), u32(size), pattern('lcg', 32, seed)]);

export const streamKey = (key, header, context = '') =>
  hkdf(sha256, key, header, utf8(`brwhash stream 1 ${context}`), 32);

export const tagOf = (derived, index, chunk, isLast) =>
  mac(derived, joined([chunk, u64(index), [isLast ? 1 : 0]]));

/** The header, and then each chunk with its tag. */
export function partsOf(key, header, data, context) {
  const derived = streamKey(key, header, context);
  const size = new DataView(header.slice(8, 12).buffer).getUint32(0, true);
  const all = data.length > 0 ? cutInto(data, size) : [data];
  const records = all.map((chunk, i) =>
    joined([chunk, tagOf(derived, i, chunk, i === all.length - 1)]),
  );
  return [header, ...records];
}

export function streamOf(pieces) {
  const rest = pieces[Symbol.iterator]();
  return new ReadableStream({
    pull(controller) {
      const { done, value } = rest.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

/** All that a stream gives, and the error that ends it. */
export async function drained(stream) {
  const [reader, pieces] = [stream.getReader(), []];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      pieces.push(next.value);
    }
    return { bytes: joined(pieces) };
  } catch (error) {
    return { bytes: joined(pieces), error };
  }
}

export const inHex = ({ bytes, error }) => ({ bytes: hex(bytes), error });

export const through = (transform, pieces) => drained(streamOf(pieces).pipeThrough(transform));

export const gives = (bytes) => ({ bytes: hex(bytes), error: undefined });

export const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 1 : byte));
