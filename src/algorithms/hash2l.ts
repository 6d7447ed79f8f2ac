// The universal hashes over GF(2^128) and GF(2^256). See native/lib/binary/.

import { wasm } from '#modules/binary';
import { declare } from '../api/declare.js';
import { keyedHash } from '../api/hash/members.js';
import type { Algorithm, VectorHash } from '../types/index.js';

/** `max` equals BRWHASH_MAX_PARTS. */
const IN_PARTS = { parts: { noun: 'parts', max: 255 } };

function declareHash2L<T>(name: string, length: number, extra?: typeof IN_PARTS): T {
  const sizes = { keyLength: length, outputLength: length };
  return declare({ name, kind: 'universal', ...sizes, wasm, ...extra }, keyedHash);
}

/** Hash2L over GF(2^128). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l128: Algorithm<'universal'> = /* @__PURE__ */ declareHash2L('hash2l128', 16);

/** Hash2L over GF(2^256). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l256: Algorithm<'universal'> = /* @__PURE__ */ declareHash2L('hash2l256', 32);

/** vecHash2L over GF(2^128), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l128: VectorHash = /* @__PURE__ */ declareHash2L('vechash2l128', 16, IN_PARTS);

/** vecHash2L over GF(2^256), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l256: VectorHash = /* @__PURE__ */ declareHash2L('vechash2l256', 32, IN_PARTS);
