// What a sealed token carries. docs/algorithms.md defines it:
//
//   base64url(xchacha20poly1305.seal(K, value, aad = the frames of [E, …bind]))
import type { Field } from '../arguments.js';
import { base64urlToBytes, bytesToBase64url, tryDecodeUtf8 } from '../encoding/base64url.js';
import { BYTES_PER_UNIT, isWellFormed, writeUtf8 } from '../encoding/utf8.js';
import { type PreparedSealingCipher, VerificationError } from '../index.js';

/** As `macFields` joins fields: each one, and then its length in 64 bits. The caller wipes the result. */
function framed(fields: readonly Field[]): Uint8Array {
  const room = (field: Field): number =>
    (typeof field === 'string' ? BYTES_PER_UNIT : 1) * field.length + 8;
  const bytes = new Uint8Array(fields.reduce((sum, field) => sum + room(field), 0));
  const words = new DataView(bytes.buffer);
  let at = 0;
  for (const field of fields) {
    const length = typeof field === 'string' ? writeUtf8(field, bytes, at) : field.length;
    if (typeof field !== 'string') bytes.set(field, at);
    words.setBigUint64(at + length, BigInt(length), true);
    at += length + 8;
  }
  return bytes.subarray(0, at);
}

/** Whether the last Base64url digit is `-` or `_`, which mail and Markdown drop from the end of a link. */
const endsInSign = (bytes: Uint8Array): boolean =>
  bytes.length % 3 === 0 && (bytes[bytes.length - 1] & 63) >= 62;

/** One nonce in 32 fails at most. The limit is for a test whose mock gives the same one each time. */
const MOST_NONCES = 32;

export function sealValue(
  key: PreparedSealingCipher,
  value: string,
  fields: readonly Field[],
): string {
  const aad = framed(fields);
  try {
    for (let nonces = 1; ; nonces++) {
      const sealed = key.seal(value, { aad });
      if (!endsInSign(sealed) || nonces === MOST_NONCES) return bytesToBase64url(sealed);
    }
  } finally {
    aad.fill(0);
  }
}

function openWith(
  key: PreparedSealingCipher,
  sealed: Uint8Array,
  aad: Uint8Array,
): string | undefined {
  let plaintext: Uint8Array | undefined;
  try {
    plaintext = key.open(sealed, { aad });
    return tryDecodeUtf8(plaintext);
  } catch (error) {
    if (error instanceof VerificationError) return undefined;
    throw error;
  } finally {
    plaintext?.fill(0);
  }
}

/** Undefined unless one of the keys sealed it with these fields. */
export function openValue(
  keys: readonly PreparedSealingCipher[],
  digits: string,
  fields: readonly Field[],
): { value: string; stale: boolean } | undefined {
  const sealed = base64urlToBytes(digits);
  const isIllFormed = fields.some((field) => typeof field === 'string' && !isWellFormed(field));
  if (sealed === undefined || isIllFormed) return undefined;
  const aad = framed(fields);
  try {
    for (const [i, key] of keys.entries()) {
      const value = openWith(key, sealed, aad);
      if (value !== undefined) return { value, stale: i > 0 };
    }
    return undefined;
  } finally {
    aad.fill(0);
  }
}
