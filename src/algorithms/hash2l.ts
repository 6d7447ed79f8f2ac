// The universal hashes over GF(2^128) and GF(2^256). See native/lib/binary/.
import { declare } from '../api/declare.js';
import { inParts } from '../api/parts.js';
import { binary as wasm } from '../generated/binary.js';
import type { Algorithm, VectorHash } from '../types/index.js';

/** Equals BRWHASH_MAX_PARTS. */
const MAX_PARTS = 255;

function declareHash2L<T extends object>(name: string, length: number, takesParts: boolean): T {
  return declare({
    name,
    kind: 'universal',
    keyLength: length,
    outputLength: length,
    wasm,
    ...(takesParts && inParts('parts', MAX_PARTS)),
  });
}

/** Hash2L over GF(2^128). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l128: Algorithm<'universal'> = /* @__PURE__ */ declareHash2L(
  'hash2l128',
  16,
  false,
);

/** Hash2L over GF(2^256). Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const hash2l256: Algorithm<'universal'> = /* @__PURE__ */ declareHash2L(
  'hash2l256',
  32,
  false,
);

/** vecHash2L over GF(2^128), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l128: VectorHash = /* @__PURE__ */ declareHash2L('vechash2l128', 16, true);

/** vecHash2L over GF(2^256), of an array of parts. Not a MAC, unless `wegmanCarter` masks it. */
export const vechash2l256: VectorHash = /* @__PURE__ */ declareHash2L('vechash2l256', 32, true);
