// The public functions for signed streams.
import type { Bytes, Message } from '../index.js';
import { checkWebStreams, readKeyMaterial } from './arguments.js';
import { openFile } from './random-access.js';
import { Reader } from './reader.js';
import { SIGNED } from './signed-format.js';
import { createTransform } from './transform.js';
import type { SignedFile, SignStreamOptions, StreamOptions, VerifiedFile } from './types.js';
import { Writer } from './writer.js';

/**
 * Returns a `TransformStream` from data to a signed stream: a header, and then each chunk with its
 * tag. The data is not encrypted. The key is 32 random bytes.
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { signStream } from 'brwhash/chunks';
 *
 * const [key, context] = [mac.generateKey(), 'greeting, version 1'];
 * const signed = new Blob(['hello']).stream().pipeThrough(signStream(key, { context }));
 * const { size } = await new Response(signed).blob();
 * console.log(size === 44 + 5 + 16); // true: the header, the data and one tag
 * ```
 */
export function signStream(
  key: Bytes,
  options: SignStreamOptions = {},
): TransformStream<Message, Uint8Array<ArrayBuffer>> {
  checkWebStreams('signStream');
  return createTransform(new Writer('signStream', SIGNED, key, options));
}

/**
 * Returns a `TransformStream` from a signed stream back to its data. It passes each chunk on only
 * after verifying it, and otherwise fails with a `VerificationError`. **The data is complete only
 * if the stream ends without an error.**
 *
 * @example
 * ```js
 * import { mac } from 'brwhash';
 * import { signStream, verifyStream } from 'brwhash/chunks';
 *
 * const [key, context] = [mac.generateKey(), 'greeting, version 1'];
 * const signed = new Blob(['hello']).stream().pipeThrough(signStream(key, { context }));
 * const data = signed.pipeThrough(verifyStream(key, { context }));
 * console.log((await new Response(data).text()) === 'hello'); // true
 * ```
 */
export function verifyStream(
  key: Bytes,
  options: StreamOptions = {},
): TransformStream<Bytes, Uint8Array<ArrayBuffer>> {
  checkWebStreams('verifyStream');
  const material = readKeyMaterial('verifyStream', key, options);
  return createTransform(new Reader('verifyStream', SIGNED, material));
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
  return openFile('openSigned', SIGNED, readKeyMaterial('openSigned', key, options), file);
}
