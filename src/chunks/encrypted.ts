// The public functions for encrypted streams. There is no counterpart of `chunks`, since encrypting
// under a given header could repeat a nonce.
import type { Bytes, Message } from '../index.js';
import { checkWebStreams, readKeysMaterial } from './arguments.js';
import { ENCRYPTED } from './encrypted-format.js';
import { openFile } from './random-access.js';
import { Reader } from './reader.js';
import { createTransform } from './transform.js';
import type { SignedFile, SignStreamOptions, StreamOptions, VerifiedFile } from './types.js';
import { Writer } from './writer.js';

/**
 * Returns a `TransformStream` from data to an encrypted stream: a header, and then each chunk under
 * ChaCha20-Poly1305. The key is 32 random bytes. For a passphrase or a public key, use `age`.
 *
 * @example
 * ```js
 * import { chacha20poly1305 } from 'brwhash';
 * import { encryptStream } from 'brwhash/chunks';
 *
 * const [key, context] = [chacha20poly1305.generateKey(), 'greeting, version 1'];
 * const encrypted = new Blob(['hello']).stream().pipeThrough(encryptStream(key, { context }));
 * const { size } = await new Response(encrypted).blob();
 * console.log(size === 76 + 5 + 16); // true: the header, the data and one tag
 * ```
 */
export function encryptStream(
  key: Bytes,
  options: SignStreamOptions = {},
): TransformStream<Message, Uint8Array<ArrayBuffer>> {
  checkWebStreams('encryptStream');
  return createTransform(new Writer('encryptStream', ENCRYPTED, key, options));
}

/**
 * Returns a `TransformStream` from an encrypted stream back to its data. `keys` is a key, or an
 * array of keys, any of which may have written the stream. It passes each chunk on only after
 * verifying it, and otherwise fails with a `VerificationError`. **The data is complete only if the
 * stream ends without an error.**
 *
 * @example
 * ```js
 * import { chacha20poly1305 } from 'brwhash';
 * import { decryptStream, encryptStream } from 'brwhash/chunks';
 *
 * const [oldKey, newKey] = [chacha20poly1305.generateKey(), chacha20poly1305.generateKey()];
 * const context = 'greeting, version 1';
 * const encrypted = new Blob(['hello']).stream().pipeThrough(encryptStream(oldKey, { context }));
 * const data = encrypted.pipeThrough(decryptStream([newKey, oldKey], { context }));
 * console.log((await new Response(data).text()) === 'hello'); // true
 * ```
 */
export function decryptStream(
  keys: Bytes | readonly Bytes[],
  options: StreamOptions = {},
): TransformStream<Bytes, Uint8Array<ArrayBuffer>> {
  checkWebStreams('decryptStream');
  const material = readKeysMaterial('decryptStream', keys, options);
  return createTransform(new Reader('decryptStream', ENCRYPTED, material));
}

/**
 * Opens an encrypted stream for random access, under a key or any of an array of keys. It verifies
 * the last chunk, which proves the size, or rejects with a `VerificationError`.
 *
 * @example
 * ```js
 * import { chacha20poly1305 } from 'brwhash';
 * import { encryptStream, openEncrypted } from 'brwhash/chunks';
 *
 * const [key, context] = [chacha20poly1305.generateKey(), 'digits, version 1'];
 * const encrypted = new Blob(['0123456789']).stream().pipeThrough(encryptStream(key, { context }));
 * const file = await openEncrypted(key, await new Response(encrypted).blob(), { context });
 * console.log((await new Response(file.read(2, 5)).text()) === '234'); // true
 * ```
 */
export async function openEncrypted(
  keys: Bytes | readonly Bytes[],
  file: SignedFile,
  options: StreamOptions = {},
): Promise<VerifiedFile> {
  const material = readKeysMaterial('openEncrypted', keys, options);
  return openFile('openEncrypted', ENCRYPTED, material, file);
}
