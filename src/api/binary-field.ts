// What the universal hashes over GF(2^128) and GF(2^256) have in common.
import { binary } from '../generated/binary.js';
import type { Algorithm, VectorHash } from '../types.js';
import type { Declaration } from './algorithm.js';
import { declare } from './registry.js';
import { vectors } from './vectors.js';

function declaration(name: string, bits: 128 | 256): Declaration<'universal'> {
  return {
    name,
    kind: 'universal',
    keyLength: bits / 8,
    outputLength: bits / 8,
    family: binary,
    addPad(digest, pad) {
      for (let i = 0; i < digest.length; i++) digest[i] ^= pad[i];
    },
  };
}

export function declareHash2L(name: string, bits: 128 | 256): Algorithm<'universal'> {
  return declare(declaration(name, bits));
}

export function declareVecHash2L(name: string, bits: 128 | 256): VectorHash {
  return declare({ ...declaration(name, bits), vectors }) as unknown as VectorHash;
}
