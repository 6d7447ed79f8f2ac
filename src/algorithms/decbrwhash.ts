// BRWHash, and decBRWHash with any count of streams. See native/lib/brw/.

import { wasm as brw } from '#modules/brw';
import { wasm as decimated } from '#modules/decimated';
import { checkNumber, checkOptions } from '../arguments.js';
import type { DecimationOptions, PrimeFieldHash } from '../types/index.js';
import { declarePrimeField } from './prime-field.js';

/** 4-decBRWHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const decbrwhash1305 = /* @__PURE__ */ declarePrimeField('decbrwhash1305', brw);

/** 4-decBRWHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const decbrwhash1271 = /* @__PURE__ */ declarePrimeField('decbrwhash1271', decimated);

/** BRWHash1305. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const brwhash1305 = /* @__PURE__ */ declarePrimeField('brwhash1305', decimated);

/** BRWHash1271. Not a MAC: its outputs reveal the key, unless `wegmanCarter` masks them. */
export const brwhash1271 = /* @__PURE__ */ declarePrimeField('brwhash1271', decimated);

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
  declared[name] ??= declarePrimeField(name, decimated);
  return declared[name];
}
