// What the universal hashes over the two primes have in common.
import type { Family } from '../engines/engine.js';
import type { DecimationOptions, PrimeFieldHash } from '../types.js';
import { bitsMember } from './bits.js';
import { declare } from './registry.js';

const LENGTH = 16;

export function declarePrimeField(
  name: string,
  prime: DecimationOptions['prime'],
  family: Family,
): PrimeFieldHash {
  // Keys and digests are numbers modulo 2^128 or 2^126.
  const topMask = prime === 1305 ? 0xff : 0x3f;
  return declare({
    name,
    kind: 'universal',
    keyLength: LENGTH,
    outputLength: LENGTH,
    family,
    members: bitsMember,
    lastKeyBits: topMask,
    addPad(digest, pad) {
      for (let i = 0, sum = 0; i < LENGTH; i++) {
        sum = digest[i] + pad[i] + (sum >> 8);
        digest[i] = sum;
      }
      digest[LENGTH - 1] &= topMask;
    },
  }) as PrimeFieldHash;
}
