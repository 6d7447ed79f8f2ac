// Encrypted streams, straight from docs/algorithms.md, on noble's cipher.
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8 } from './bytes.js';
import { cutInto, joined, headerFor as signedHeaderFor } from './signed.js';

/** A header up to its commitment. */
export const headerFor = (size, seed) =>
  joined([utf8('brwencr1'), signedHeaderFor(size, seed).subarray(8)]);

/** The stream's key, and then its commitment. */
export const derived = (key, header, context = '') =>
  hkdf(sha256, key, header.subarray(0, 44), utf8(`brwhash encrypted stream 1 ${context}`), 64);

export function recordOf(key, header, context, index, chunk, isLast) {
  const nonce = new DataView(new ArrayBuffer(12));
  nonce.setBigUint64(3, BigInt(index));
  nonce.setUint8(11, isLast ? 1 : 0);
  const own = derived(key, header, context).slice(0, 32);
  return chacha20poly1305(own, new Uint8Array(nonce.buffer)).encrypt(Uint8Array.from(chunk));
}

/** The header with its commitment, and then each record. */
export function partsOf(key, header, data, context) {
  const size = new DataView(header.slice(8, 12).buffer).getUint32(0, true);
  const all = data.length > 0 ? cutInto(data, size) : [data];
  return [
    joined([header.subarray(0, 44), derived(key, header, context).subarray(32)]),
    ...all.map((chunk, i) => recordOf(key, header, context, i, chunk, i === all.length - 1)),
  ];
}
