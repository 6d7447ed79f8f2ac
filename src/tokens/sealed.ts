// The payload of a sealed token. docs/algorithms.md defines it:
//
//   base64url(xchacha20poly1305.seal(K, value, aad = encodeFields([E, …bind])))
import type { Field } from '../arguments.js';
import type { Decoder } from '../decoder.js';
import { base64urlToBytes, bytesToBase64url } from '../encoding/base64url.js';
import { isWellFormed, mostBytesOf, writeUtf8 } from '../encoding/utf8.js';
import type { Sealer } from '../sealer.js';

const LENGTH_SIZE = 8;

/** Reused for all but long fields, as is the last view of it. It is all zeros between calls. */
const shared = /* @__PURE__ */ new Uint8Array(1024);
let view = shared;

/** Encodes as `macFields` does: each field, then its length in 64 bits. The caller wipes the result. */
function encodeFields(expiry: string, bind: readonly Field[]): Uint8Array {
  let most = expiry.length + LENGTH_SIZE;
  for (const field of bind) most += mostBytesOf(field) + LENGTH_SIZE;
  const bytes = most <= shared.length ? shared : new Uint8Array(most);
  let end = putField(bytes, 0, expiry);
  for (const field of bind) end = putField(bytes, end, field);
  if (bytes !== shared) return bytes.subarray(0, end);
  if (view.length !== end) view = shared.subarray(0, end);
  return view;
}

/** Returns where the field's length ends. */
function putField(bytes: Uint8Array, at: number, field: Field): number {
  const length = typeof field === 'string' ? writeUtf8(field, bytes, at) : field.length;
  if (typeof field !== 'string') bytes.set(field, at);
  for (let i = 0, rest = length; i < LENGTH_SIZE; i++, rest = Math.floor(rest / 256))
    bytes[at + length + i] = rest;
  return at + length + LENGTH_SIZE;
}

/** Undefined if the last digit would be `-` or `_`, which mail and Markdown drop from the end of a link. */
function unlessPunctuated(sealed: Uint8Array): string | undefined {
  const isPunctuated = sealed.length % 3 === 0 && (sealed[sealed.length - 1] & 63) >= 62;
  return isPunctuated ? undefined : bytesToBase64url(sealed);
}

/**
 * At most one nonce in 32 gives such an ending and is retried. The limit is for tests that mock the
 * random generator, and so get the same nonce each time.
 */
const MAX_ATTEMPTS = 32;

export function sealValue(
  key: Sealer,
  value: string,
  expiry: string,
  bind: readonly Field[],
): string {
  const aad = encodeFields(expiry, bind);
  try {
    for (let attempts = 1; ; attempts++) {
      const payload = key.seal(
        value,
        aad,
        attempts < MAX_ATTEMPTS ? unlessPunctuated : bytesToBase64url,
      );
      if (payload !== undefined) return payload;
    }
  } finally {
    aad.fill(0);
  }
}

const isIllFormed = (field: Field): boolean => typeof field === 'string' && !isWellFormed(field);

/** Returns undefined unless one of the keys sealed it with these fields. */
export function openValue(
  keys: readonly Sealer[],
  payload: string,
  expiry: string,
  bind: readonly Field[],
  decodeUtf8: Decoder,
): { value: string; stale: boolean } | undefined {
  const sealed = base64urlToBytes(payload);
  if (sealed === undefined || bind.some(isIllFormed)) return undefined;
  const aad = encodeFields(expiry, bind);
  try {
    for (let i = 0; i < keys.length; i++) {
      const value = keys[i].open(sealed, aad, decodeUtf8);
      if (value !== undefined) return { value, stale: i > 0 };
    }
    return undefined;
  } finally {
    aad.fill(0);
  }
}
