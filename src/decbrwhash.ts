// Decimated BRW hashing with any count of streams.
import { brwhash1271, brwhash1305, decbrwhash1271, decbrwhash1305 } from './algorithms.js';
import { checkNumber, checkOptions } from './api/arguments.js';
import { declarePrimeField } from './api/prime-field.js';
import { streams as family } from './generated/streams.js';
import type { DecimationOptions, PrimeFieldHash } from './types.js';

const declared: Record<string, PrimeFieldHash> = {};

/**
 * c-decBRWHash for c = `streams`: a universal hash, and not a MAC. Each count of streams gives
 * other digests. One stream is BRWHash, and four are `decbrwhash1305` and `decbrwhash1271`.
 */
export function decbrwhash(options: DecimationOptions): PrimeFieldHash {
  checkOptions('decbrwhash', ['prime', 'streams'], options);
  const { prime, streams } = options;
  checkNumber('decbrwhash', 'prime', '1305 or 1271', prime, (n) => n === 1305 || n === 1271);
  checkNumber(
    'decbrwhash',
    'streams',
    'a whole number from 1 to 16',
    streams,
    (n) => Number.isInteger(n) && n >= 1 && n <= 16,
  );

  if (streams === 1) return prime === 1305 ? brwhash1305 : brwhash1271;
  if (streams === 4) return prime === 1305 ? decbrwhash1305 : decbrwhash1271;
  const name = `decbrwhash${prime}x${streams}`;
  declared[name] ??= declarePrimeField(name, prime, family);
  return declared[name];
}
