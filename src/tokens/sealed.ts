// The payload of a sealed token. docs/algorithms.md defines it:
//
//   base64url(xchacha20poly1305.seal(K, value, aad = encodeFields([E, …bind])))
import type { Field } from '../arguments.js';
import { base64urlToBytes, bytesToBase64url, tryDecodeUtf8 } from '../encoding/base64url.js';
import { BYTES_PER_UNIT, isWellFormed, writeUtf8 } from '../encoding/utf8.js';
import { type PreparedSealingCipher, VerificationError } from '../index.js';

/** Encodes as `macFields` does: each field, then its length in 64 bits. The caller wipes the result. */
function encodeFields(fields: readonly Field[]): Uint8Array {
  const maxSize = (field: Field): number =>
    (typeof field === 'string' ? BYTES_PER_UNIT : 1) * field.length + 8;
  const bytes = new Uint8Array(fields.reduce((sum, field) => sum + maxSize(field), 0));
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
const endsInPunctuation = (bytes: Uint8Array): boolean =>
  bytes.length % 3 === 0 && (bytes[bytes.length - 1] & 63) >= 62;

/**
 * At most one nonce in 32 gives such an ending and is retried. The limit is for tests that mock the
 * random generator, and so get the same nonce each time.
 */
const MAX_ATTEMPTS = 32;

export function sealValue(
  key: PreparedSealingCipher,
  value: string,
  fields: readonly Field[],
): string {
  const aad = encodeFields(fields);
  try {
    for (let attempts = 1; ; attempts++) {
      const sealed = key.seal(value, { aad });
      if (!endsInPunctuation(sealed) || attempts === MAX_ATTEMPTS) return bytesToBase64url(sealed);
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

/** Returns undefined unless one of the keys sealed it with these fields. */
export function openValue(
  keys: readonly PreparedSealingCipher[],
  payload: string,
  fields: readonly Field[],
): { value: string; stale: boolean } | undefined {
  const sealed = base64urlToBytes(payload);
  const isIllFormed = fields.some((field) => typeof field === 'string' && !isWellFormed(field));
  if (sealed === undefined || isIllFormed) return undefined;
  const aad = encodeFields(fields);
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
