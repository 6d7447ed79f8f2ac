// Detached tags, which are sent separately from their chunks.

import { checkEncoding, checkOutput, readSpan, wrongType } from '../arguments.js';
import { DISPOSE } from '../dispose.js';
import { viewOf } from '../encoding/bytes.js';
import { isWellFormed } from '../encoding/utf8.js';
import { argumentError } from '../errors.js';
import type { Bytes, Encoding, Tag } from '../index.js';
import { checkWithin, infoFor, readChunkSize, readData, readKeyMaterial } from './arguments.js';
import { notAuthentic, resumeStream, startStream } from './format.js';
import { SIGNED } from './signed-format.js';
import type { Chunks, ChunksOptions } from './types.js';

const TAG = /* @__PURE__ */ infoFor('chunks.tag');
const VERIFY = /* @__PURE__ */ infoFor('chunks.verify');

/** Returns a copy. */
function readHeader(value: unknown): Uint8Array<ArrayBuffer> {
  const span = readSpan(infoFor('chunks'), 'header', 'bytes (decode hex with fromHex)', value);
  if (span.length !== SIGNED.headerLength) throw notAuthentic('chunks');
  return new Uint8Array(viewOf(span));
}

function checkPosition(caller: string, index: unknown, isLast: unknown): void {
  checkWithin(caller, 'index', index);
  if (typeof isLast !== 'boolean') throw wrongType(caller, 'isLast', 'true or false', isLast);
}

function lengthError(size: number, length: number, isLast: boolean): Error {
  const expected = isLast
    ? `1 to ${size} bytes in the last chunk (or none, if it is the first)`
    : `${size} bytes in any chunk but the last`;
  return argumentError(RangeError, TAG.name, 'bytes', `must have ${expected}, got ${length}`);
}

/**
 * Tags and verifies single chunks, for tags that are sent separately from the data. It starts a new
 * signed stream or, given a `header`, continues an existing one.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { chunks } from 'brwhash/chunks';
 *
 * const key = mac.generateKey();
 * const sender = chunks(key, { context: 'upload 42' });
 * const tag = sender.tag(0, 'the only chunk', true);
 *
 * const receiver = chunks(key, { context: 'upload 42', header: sender.header });
 * console.log(receiver.verify(0, 'the only chunk', true, tag)); // true
 * ```
 */
export function chunks(key: Bytes, options: ChunksOptions = {}): Chunks {
  // The key is read last, since a getter in the options could wipe it.
  const [wanted, given] = [options?.chunkSize, options?.header];
  const material = readKeyMaterial('chunks', key, options, ['chunkSize', 'header']);
  const size = readChunkSize('chunks', wanted);
  const old = given === undefined ? undefined : readHeader(given);
  const [stream, header] = old
    ? [resumeStream('chunks', SIGNED, material, old), old]
    : startStream('chunks', SIGNED, material, size);
  const { chunkSize } = stream;
  if (wanted !== undefined && wanted !== chunkSize) {
    stream.destroy();
    const problem = `is ${wanted}, but that of the header is ${chunkSize}`;
    throw argumentError(RangeError, 'chunks', 'chunkSize', problem);
  }

  function tag(index: number, bytes: unknown, isLast: boolean, output?: unknown): unknown {
    checkPosition(TAG.name, index, isLast);
    checkOutput(TAG, output);
    const chunk = readData(TAG.name, 'bytes', bytes);
    if (!stream.allows(index, chunk.length, isLast)) {
      throw lengthError(chunkSize, chunk.length, isLast);
    }
    return stream.codec.hasherOf(index, chunk, isLast).digest(output);
  }

  function verify(
    index: number,
    bytes: unknown,
    isLast: boolean,
    received: Tag,
    encoding: Encoding = 'hex',
  ): boolean {
    checkPosition(VERIFY.name, index, isLast);
    checkEncoding(VERIFY, encoding);
    if (typeof bytes === 'string' && !isWellFormed(bytes)) return false;
    const chunk = readData(VERIFY.name, 'bytes', bytes);
    return (
      stream.allows(index, chunk.length, isLast) &&
      stream.codec.hasherOf(index, chunk, isLast).verify(received, encoding)
    );
  }

  const destroy = (): void => stream.destroy();
  return Object.freeze({
    header,
    chunkSize,
    tag: tag as Chunks['tag'],
    verify,
    destroy,
    [DISPOSE]: destroy,
  });
}
