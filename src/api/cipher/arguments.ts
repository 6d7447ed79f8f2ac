// Checks of a cipher's arguments.
import {
  checkOptions,
  checkOutputOfSize,
  readBinding,
  readExactly,
  readSpan,
  wrongType,
} from '../../arguments.js';
import type { CipherData, CipherDeclaration } from '../../backends/contract.js';
import {
  isAttached,
  isUint8Array,
  lengthOf,
  overlapsPartly,
  viewOf,
} from '../../encoding/bytes.js';
import { isWellFormed } from '../../encoding/utf8.js';
import { argumentError } from '../../errors.js';
import { IllFormedTextError, readBytes } from '../../message.js';
import type { Named } from '../../types/index.js';

const OPTIONS = ['aad', 'output'];
const SEAL_OPTIONS = ['aad'];

interface Options {
  readonly aad?: unknown;
  readonly output?: unknown;
}

/** For `encrypt` and `decrypt`. */
export function readOptions({ name }: Named, options: unknown): Options {
  if (options === undefined) return {};
  checkOptions(name, OPTIONS, options);
  const { aad, output } = options as Options;
  return { aad, output };
}

/** Returns `aad`, the only option of `seal` and `open`. */
export function readSealOptions({ name }: Named, options: unknown): unknown {
  if (options === undefined) return undefined;
  checkOptions(name, SEAL_OPTIONS, options);
  return readBinding(name, options as Options, 'aad');
}

export function readNonce(cipher: CipherDeclaration, nonce: unknown): Uint8Array {
  const { name, nonceLength } = cipher;
  if (isUint8Array(nonce) && lengthOf(nonce) === nonceLength) return nonce;
  if (nonceLength === 12 && isUint8Array(nonce) && lengthOf(nonce) === 24) {
    const problem = `must be ${nonceLength} bytes, got 24 (is it for xchacha20poly1305?)`;
    throw argumentError(RangeError, name, 'nonce', problem);
  }
  return readExactly(cipher, 'nonce', nonceLength, nonce);
}

export function readData(cipher: CipherDeclaration, argument: string, data: unknown): CipherData {
  if (typeof data !== 'string') return readArray(cipher, argument, data, cipher.maxPlaintextLength);
  if (isWellFormed(data)) return data;
  throw new IllFormedTextError(cipher, argument);
}

function readArray(cipher: Named, argument: string, data: unknown, limit: number): Uint8Array {
  if (isUint8Array(data) && isAttached(data) && lengthOf(data) <= limit) return data;
  return readOtherBytes(cipher, argument, data, limit);
}

function readOtherBytes(cipher: Named, argument: string, data: unknown, limit: number): Uint8Array {
  const span = readBytes(cipher, data, argument);
  const tooLong = (most: string, options?: ErrorOptions): Error => {
    const problem = `must have at most ${most}, got ${span.length}`;
    return argumentError(RangeError, cipher.name, argument, problem, options);
  };
  if (span.length > limit) throw tooLong(`${limit} bytes`);
  try {
    return viewOf(span);
  } catch (cause) {
    throw tooLong('as many bytes as a Uint8Array', { cause });
  }
}

/** It may be `overhead` bytes longer than the longest plaintext. */
export function readCiphertext(
  cipher: CipherDeclaration,
  argument: string,
  data: unknown,
  overhead: number,
): Uint8Array {
  if (typeof data === 'string') {
    throw wrongType(
      cipher.name,
      argument,
      'bytes',
      data,
      ' (decode it with fromBase64 or fromHex)',
    );
  }
  if (!isUint8Array(data)) readSpan(cipher, argument, 'an ArrayBuffer or a view of one', data);
  return readArray(cipher, argument, data, cipher.maxPlaintextLength + overhead);
}

export function checkOutput(
  cipher: Named,
  output: unknown,
  size: number,
  input: Uint8Array,
): asserts output is Uint8Array | undefined {
  if (output === undefined) return;
  if (!isUint8Array(output)) throw wrongType(cipher.name, 'output', 'a Uint8Array', output);
  checkOutputOfSize(cipher, output, size);
  if (overlapsPartly(input, output)) {
    const problem = 'must start where the input does, or not overlap it';
    throw argumentError(RangeError, cipher.name, 'output', problem);
  }
}
